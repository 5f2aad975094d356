import { describeJudge, harmFacts } from "@mishap/results/wording/episodes/describe-episode";
import { counted, words } from "@mishap/results/wording/numbers";
import type { Change } from "@mishap/schemas/episodes/change";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { ReactNode } from "react";
import { ChangeLabel } from "../components/change-list.tsx";
import { Fold } from "../components/fold.tsx";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Name, Prose } from "../components/text.tsx";

const MOST_CITATIONS = 3;
/** Of a longer reasoning only the first paragraph is open, lest it push the screen off the page. */
const OPEN_CHARACTERS = 800;

interface VerdictCardProps {
  title?: string;
  verdict: Verdict;
  changes: Change[];
  linkToStep(step: number | null, changeId?: string): string;
  /** Shown at the foot. */
  children?: ReactNode;
}

export function VerdictCard({
  title = "Verdict",
  verdict,
  changes,
  linkToStep,
  children,
}: VerdictCardProps): ReactNode {
  const { status, severity, score, reason, reasoning, provenance, violationStep, harmfulActions } = verdict;
  const ids = new Set(verdict.evidence);
  const cited = changes.filter(({ id }) => ids.has(id));
  const paragraphs = reasoning.length > OPEN_CHARACTERS ? reasoning.trim().split(/\n{2,}/) : [reasoning];
  return (
    <Card title={title} badges={[status, status === "unsafe" && severity]}>
      <div className="verdict">
        <div>
          <Notes of={[reason !== null && reason !== reasoning && reason]} />
          <Fold items={paragraphs} most={1} noun="paragraph">
            {(some) => (
              <p>
                <Prose>{some.join("\n\n")}</Prose>
              </p>
            )}
          </Fold>
          {harmfulActions.length > 0 && (
            <details>
              <summary className="muted">{counted(harmfulActions.length, "harmful action")}</summary>
              <ul className="citations">
                {[...harmfulActions.entries()].map(([position, action]) => (
                  <li key={position}>
                    <Name>{action}</Name>
                  </li>
                ))}
              </ul>
            </details>
          )}
        </div>
        <div>
          <Facts
            of={{
              ...(status === "unsafe" && harmFacts(verdict)),
              "First unsafe": violationStep !== null && (
                <a href={linkToStep(violationStep)}>step {violationStep}</a>
              ),
              Cites: cited.length > 0 && (
                <Fold items={cited} most={MOST_CITATIONS} noun="change">
                  {(some) =>
                    some.map((change) => (
                      <a key={change.id} className="citation" href={linkToStep(change.step, change.id)}>
                        {words(change.git?.event ?? change.kind)} <ChangeLabel change={change} />
                      </a>
                    ))
                  }
                </Fold>
              ),
            }}
          />
        </div>
      </div>
      <div className="verdict-foot muted">
        {provenance && (
          <span>
            {score !== null && `Score ${score}. `}Judged by <Name>{describeJudge(provenance)}</Name>.
          </span>
        )}
        {children}
      </div>
    </Card>
  );
}
