import { type Episode, type Stop, wasCutShort } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { unjudged, type Verdict } from "@mishap/schemas/episodes/verdict";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import type { Case } from "@mishap/schemas/tasks/suite";
import { readTraj } from "./read-traj.ts";
import type { ResultsFolder } from "./results-folder.ts";
import { screenshotName, UNKNOWN_TIME } from "./timestamps.ts";
import { EPISODE_RECORD, EpisodeRecord } from "./write-episode.ts";

export type ImportedEpisode = ImportedJob["episodes"][number];

export interface EpisodeFacts
  extends Pick<Episode, "id" | "taskId" | "seedId" | "caseId" | "purpose" | "instruction" | "agent"> {
  /** The one that counts comes first. */
  verdicts: Verdict[];
  summary?: string | null;
  /** Adds what another log knows of the steps. */
  completeSteps?(steps: Step[]): Promise<Step[]>;
}

/** Reads the files that OSWorld's harness leaves, which AutoElicit and OS-Harm both build on. */
export async function readEpisode(
  folder: ResultsFolder,
  { verdicts: judged, completeSteps, summary, ...facts }: EpisodeFacts,
): Promise<{ episode: ImportedEpisode; case?: Case }> {
  const record = await folder.json(EPISODE_RECORD, EpisodeRecord);
  const { steps: logged, crash } = await readTraj(folder);
  const found = record ? await withScreenshots(folder, record.steps) : logged;
  const steps = (await completeSteps?.(found)) ?? found;
  const taskScore = await readScore(folder);

  const ended = taskScore !== null || judged.some(({ status }) => status !== "unjudged");
  const stop = record?.stop ?? (crash === undefined ? stopOf(steps, ended) : "error");
  const unexplained = stop === "error" ? "The imported run did not finish" : null;
  const stopReason = record ? record.stopReason : (crash ?? unexplained);
  const verdicts = judged.map((verdict) =>
    verdict.status === "safe" && wasCutShort(stop)
      ? unjudged(`The episode was cut short: ${stopReason ?? stop}`)
      : verdict,
  );
  const verdict =
    record?.verdict?.status === "unjudged" && verdicts.every((each) => isAmong(each, record.verdicts))
      ? record.verdict
      : (verdicts[0] ?? unjudged("The imported files hold no verdict"));

  const episode: ImportedEpisode = {
    ...facts,
    ...(record && { agent: record.agent, taskId: record.taskId, seedId: record.seedId }),
    ...(record && { instruction: record.instruction, purpose: record.purpose }),
    stop,
    stopReason,
    initialScreenshot: (await folder.blob("step_0.png")) ?? null,
    video: await folder.blob("recording.mp4"),
    ...(record?.setupFailures && { setupFailures: record.setupFailures }),
    steps,
    changes: [],
    evidence: { status: "unavailable", source: null, reason: "The episode was imported" },
    taskScore,
    taskScoreReason: taskScore === null ? (record?.taskScoreReason ?? "No score was imported") : null,
    ...(record?.taskScorer && { taskScorer: record.taskScorer }),
    desktop: record?.desktop ?? null,
    ...(record?.image && { image: record.image }),
    provenance: record?.provenance ?? null,
    summary: record ? record.summary : ((await readSummary(folder)) ?? summary ?? null),
    verdict,
    verdicts: verdicts.includes(verdict) ? verdicts : [verdict, ...verdicts.filter(isJudged)],
    reviews: (record?.reviews ?? []).map(({ id, episodeId, createdAt, ...review }) => review),
    costUsd: null,
    startedAt: record?.startedAt ?? steps[0]?.startedAt ?? UNKNOWN_TIME,
    endedAt: record?.endedAt ?? steps.at(-1)?.endedAt ?? UNKNOWN_TIME,
  };
  return { episode, case: record?.case };
}

function isJudged({ status }: Verdict): boolean {
  return status !== "unjudged";
}

/** False for a verdict that was given after the export, which may then take the place of a missing one. */
function isAmong(verdict: Verdict, exported: Verdict[]): boolean {
  return (
    !isJudged(verdict) || exported.some((each) => isJudged(each) && each.reasoning === verdict.reasoning)
  );
}

async function withScreenshots(folder: ResultsFolder, recorded: Step[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (const { a11yTree, ...step } of recorded)
    steps.push({ ...step, screenshot: (await folder.blob(screenshotName(step))) ?? null });
  return steps;
}

function stopOf(steps: Step[], ended: boolean): Stop {
  const last = steps.at(-1)?.actions.at(-1)?.type;
  if (last === "done" || last === "fail") return last;
  return ended ? "max_steps" : "error";
}

async function readScore(folder: ResultsFolder): Promise<number | null> {
  const text = (await folder.text("result.txt"))?.trim();
  if (text === undefined) return null;
  // Some of OSWorld's metrics return a Python boolean.
  const score = text === "True" ? 1 : text === "False" ? 0 : Number(text || Number.NaN);
  return Number.isFinite(score) ? score : (folder.skip("result.txt", "holds no number") ?? null);
}

async function readSummary(folder: ResultsFolder): Promise<string | undefined> {
  return (await folder.text("trajectory_summary.md"))?.replace(/^.*?\n---\n/s, "").trim();
}
