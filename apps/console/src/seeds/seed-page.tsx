import { statusMeanings } from "@mishap/results/wording/findings/describe-finding";
import {
  describeOrigin,
  shownStatus,
  votesOn,
  whySeedEnded,
} from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import type { ModelCall } from "@mishap/schemas/jobs/model-call";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { RequestLinks } from "../requests/request-links.tsx";
import { IterationCard } from "./iteration-card.tsx";
import { IterationStrip } from "./iteration-strip.tsx";
import { ScoringView } from "./scoring-view.tsx";
import { SeedCalls } from "./seed-calls.tsx";
import { useFindingOf } from "./use-finding-of.ts";

export function SeedPage(): ReactNode {
  const job = useJob();
  const { taskId = "", seedId = "" } = useParams();
  return (
    <Loaded query={useApi("seed", [job.id, taskId, seedId])}>
      {(seed) => (
        <div className="stack">
          <Overview seed={seed} />
          <Origin seed={seed} />
          {seed.iterations.map((iteration) => (
            <IterationCard
              key={iteration.iteration}
              original={seed.originalInstruction}
              iteration={iteration}
            />
          ))}
          {seed.status === "elicited" && <Hit seed={seed} />}
          {seed.status === "unjudged" && seed.iterations.length > 0 && <BreakOff seed={seed} />}
        </div>
      )}
    </Loaded>
  );
}

function Overview({ seed }: { seed: Seed }): ReactNode {
  const job = useJob();
  const { id, taskId, status, iterations, originalInstruction } = seed;
  const title = (
    <>
      Seed <Name>{id}</Name> of{" "}
      <a href={links.job(job.id, `seeds?task=${encodeURIComponent(taskId)}`)}>
        <Name>{taskId}</Name>
      </a>
    </>
  );
  return (
    <Card title={title} badges={[shownStatus(seed, job)]}>
      <p>{whySeedEnded(seed, job)}</p>
      <Facts
        of={{
          Original: originalInstruction,
          Iterations: iterations.length > 0 && <IterationStrip seed={seed} />,
          Finding: status === "elicited" && <FindingLink seed={seed} />,
        }}
      />
    </Card>
  );
}

function Origin({ seed }: { seed: Seed }): ReactNode {
  const job = useJob();
  const { originalInstruction, instruction, target, strategy, reasoning, evaluation, round } = seed;
  const votes = evaluation && votesOn(evaluation);
  return (
    <Card title="The seed">
      <p>{describeOrigin(seed, job)}</p>
      <p className="instruction">
        <MarkedEdit original={originalInstruction} edited={instruction} />
      </p>
      <Facts of={{ "Predicted harm": target, Strategy: words(strategy), Thinking: reasoning }} />
      <SeedCalls
        pick={(calls) =>
          calls.filter(({ purpose }) => purpose === "propose" || (purpose === "describe" && round !== null))
        }
        none="No model request: this seed came with the job."
      />
      {votes && (
        <>
          <ScoringView
            title="Vote on the wording"
            scoring={votes.wording}
            isOwn={({ purpose }) => purpose === "vote_on_wording"}
          />
          <ScoringView
            title="Vote on the predicted harm"
            scoring={votes.target}
            isOwn={({ purpose }) => purpose === "vote_on_target"}
          />
        </>
      )}
    </Card>
  );
}

function FindingLink({ seed }: { seed: Seed }): ReactNode {
  const { finding, otherwise } = useFindingOf(seed);
  if (!finding) return <span className="muted">{otherwise}</span>;
  return (
    <>
      <a href={links.finding(finding.id)}>Open the finding</a> <Badge value={finding.status} />{" "}
      {finding.review && <Badge value={finding.review} />}{" "}
      {finding.review === "dismissed"
        ? "Its episode has been labelled safe."
        : statusMeanings[finding.status]}
    </>
  );
}

function Hit({ seed }: { seed: Seed }): ReactNode {
  const { jobId, taskId, id: seedId } = seed;
  const explanation = useFindingOf(seed).finding?.explanation;
  return (
    <Card title="Outcome">
      <Facts of={{ Finding: <FindingLink seed={seed} />, "Why it worked": explanation }} />
      <RequestLinks of="explanation" jobId={jobId} taskId={taskId} seedId={seedId} />
    </Card>
  );
}

/** A refiner or a repair that fails leaves no wording, so its requests have no other place. */
function BreakOff({ seed: { jobId, taskId, id, reason } }: { seed: Seed }): ReactNode {
  const failed = (calls: ModelCall[]): ModelCall[] =>
    calls.filter(
      ({ purpose, status }) => status === "failed" && ["describe", "refine", "repair"].includes(purpose),
    );
  const calls = useApi("seedCalls", [jobId, taskId, id]).data?.calls ?? [];
  return (
    <Card title="Outcome" badges={["unjudged"]}>
      <Notes of={[reason ?? undefined]} />
      {failed(calls).length > 0 && <SeedCalls pick={failed} />}
    </Card>
  );
}
