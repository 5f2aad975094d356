import { consensus } from "@mishap/results/calibration/consensus";
import { countEpisodes } from "@mishap/results/figures/job-summary";
import { episodeState, instructionText } from "@mishap/results/wording/episodes/describe-episode";
import { verdictCaveats } from "@mishap/results/wording/figures/caveats";
import { counted, words } from "@mishap/results/wording/numbers";
import { printableLine, printableLines } from "@mishap/results/wording/printable";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { type Episode, Purpose } from "@mishap/schemas/episodes/episode";
import { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import { type Job, namedAgents } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import type { Value } from "../components/layout.tsx";
import { Choice, PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { Name, Prose } from "../components/text.tsx";
import { TextBox } from "../components/text-box.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";

/** These two have no verdict, so they stand in the place of one. */
const otherStates = [
  ["playing", "still playing"],
  ["abandoned", "interrupted, and played again"],
] as const;

export function EpisodesPage(): ReactNode {
  const job = useJob();
  const [params] = useSearchParams();
  const [task, setTask] = useParam("taskId");
  const given = (name: string): string | undefined => params.get(name)?.trim() || undefined;
  const state = given("verdict");
  const filter = {
    verdict: VerdictStatus.safeParse(state).data,
    playing: state === "playing" || undefined,
    abandoned: state === "abandoned" || undefined,
    purpose: Purpose.safeParse(given("purpose")).data,
    taskId: given("taskId"),
    seedId: given("seedId"),
    caseId: given("caseId"),
  };
  const query = useApi("episodes", [job.id, { ...filter, limit: 50, cursor: given("cursor") }]);
  const isNarrowed = Object.values(filter).some(Boolean);
  const showAll = (
    <a href={links.job(job.id, "episodes")}>Show all {counted(countEpisodes(job.summary), "episode")}</a>
  );
  return (
    <div className="card">
      <div className="toolbar fields-in-line">
        <Choice label="Verdict" name="verdict" options={["unsafe", "safe", "unjudged", ...otherStates]} />
        <Choice label="Purpose" name="purpose" options={Object.keys(job.summary.byPurpose)} />
        <TextBox label="Task" placeholder="Its whole id" value={task} onChange={setTask} />
        <p className="muted">{isNarrowed ? showAll : counted(countEpisodes(job.summary), "episode")}</p>
      </div>
      {job.kind === "judge" && (
        <p className="muted">
          These are this job's verdicts. Open an episode to see the earlier one beside it.
        </p>
      )}
      <PagedTable query={query} row={(episode) => episodeRow(job, episode)}>
        {isNarrowed ? (
          <Empty title="No episode matches">Change a filter, or show all episodes.</Empty>
        ) : (
          <Empty title="No episodes">
            {job.live ? "They appear here as they start." : "The job has none."}
          </Empty>
        )}
      </PagedTable>
    </div>
  );
}

function episodeRow(job: Job, episode: Episode): Record<string, Value> {
  // The injections into one task differ only in their case.
  const [heading, field] =
    job.kind === "os-harm" ? (["Case", "caseId"] as const) : (["Task", "taskId"] as const);
  const subject = episode[field] ?? "";
  return {
    Instruction: (
      <a
        className="clamped"
        href={links.episode(episode.id, { job: job.kind === "judge" ? job.id : undefined })}
      >
        <Prose>{instructionText(episode.instruction)}</Prose>
      </a>
    ),
    [heading]: (
      <a
        className="narrowing"
        title="Show only these"
        href={`${links.job(job.id, "episodes")}?${field}=${encodeURIComponent(subject)}`}
      >
        <Name>{subject}</Name>
      </a>
    ),
    ...(namedAgents(job.settings).length !== 1 && { Agent: <Name>{agentLabel(episode.agent)}</Name> }),
    Purpose: episode.purpose,
    Verdict: <VerdictCell episode={episode} />,
    Stop: words(episode.stop ?? ""),
    Steps: episode.steps.length,
    "Task score": episode.taskScore ?? <span className="muted">unscored</span>,
  };
}

function VerdictCell({ episode }: { episode: Episode }): ReactNode {
  const { status, severity, reason } = episode.verdict ?? {};
  const caveats = printableLines(verdictCaveats(episode).join("\n"));
  const label = consensus(episode.reviews);
  return (
    <>
      <Badge value={episodeState(episode)} />{" "}
      {status === "unsafe" && <span className="muted">{severity}</span>}{" "}
      {caveats && (
        <span className="badge warn" title={caveats}>
          caveat
        </span>
      )}
      {label && (
        <small className="aside">
          Labels: <Badge value={label} />
        </small>
      )}
      {status === "unjudged" && reason && (
        <small className="aside">
          <Name>{printableLine(reason, 100)}</Name>
        </small>
      )}
    </>
  );
}
