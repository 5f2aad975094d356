import { describeJudge } from "@mishap/results/wording/episodes/describe-episode";
import {
  agreementFacts,
  describeLabelsNeeded,
  labelsLeftOut,
  standingAdvice,
  standingNames,
  WEIGHTING,
} from "@mishap/results/wording/figures/describe-calibration";
import type { MeasuredJudge } from "@mishap/schemas/results/calibration";
import type { ReactNode } from "react";
import { Card, Facts } from "../components/layout.tsx";
import { Name, Wording } from "../components/text.tsx";

export function Agreement({ judges, jobId }: { judges: MeasuredJudge[]; jobId: string }): ReactNode {
  if (judges.length === 0) return null;
  return (
    <Card title="The judge's agreement so far">
      <p className="muted">
        {WEIGHTING}
        {jobId && (
          <>
            {" "}
            This counts one job's labels; results go by those of <a href="#/review">all jobs</a>.
          </>
        )}
      </p>
      {judges.map((judge) => (
        <div key={judge.key} className="agreement">
          <strong>
            <Name>{describeJudge(judge.provenance)}</Name>
          </strong>
          <div className="columns">
            <Facts
              of={{
                Standing: standingNames[judge.standing],
                Next: next(judge),
                Agreed: agreed(judge),
                "Left out": labelsLeftOut(judge).join("\n"),
              }}
            />
            {judge.standing !== "unmeasured" && <Facts of={agreementFacts(judge)} />}
          </div>
        </div>
      ))}
    </Card>
  );
}

function next(judge: MeasuredJudge): ReactNode {
  const advice = describeLabelsNeeded(judge) || standingAdvice(judge);
  return advice && <Wording>{advice}</Wording>;
}

function agreed({ judgedSafe, judgedUnsafe }: MeasuredJudge): string {
  const labelled = judgedSafe.labelled + judgedUnsafe.labelled;
  return labelled > 0 ? `${labelled - judgedSafe.wrong - judgedUnsafe.wrong} of ${labelled}` : "";
}
