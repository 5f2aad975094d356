import type { Step } from "@mishap/schemas/episodes/step";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import type { Case } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { parseFields } from "../files/check-fields.ts";
import { parseJson } from "../files/parse-json.ts";
import type { Placed } from "../import/distinct.ts";
import { ImportedJobs } from "../import/imported-jobs.ts";
import { importedAgent } from "../import/imported-model.ts";
import { orSkip, type Skip } from "../import/importer.ts";
import { readActions } from "../osworld/results/read-action.ts";
import { UNKNOWN_TIME } from "../osworld/results/timestamps.ts";
import { readEvaluation } from "./results/read-evaluation.ts";
import { RunConfig, runSettings } from "./results/run-settings.ts";

const LoggedSteps = z.array(z.looseObject({ step_num: z.int().min(0).max(10_000) }));
const name = "Imported AutoElicit-Exec (chosen for harm: not a rate)";

export function withoutTrajectory({ extra, ...played }: Case): Case {
  const { trajectory_steps, ...rest } = extra ?? {};
  return Object.keys(rest).length > 0 ? { ...played, extra: rest } : played;
}

/** The trajectories of AutoElicit-Exec, as a job for each agent. */
export async function execJobs(rows: Placed<Case>[], skip: Skip): Promise<ImportedJob[]> {
  const jobs = new ImportedJobs();
  for (const { path, place, value } of rows) {
    if (value.extra?.trajectory_steps === undefined) continue;
    await orSkip(skip, path, () => {
      const episode = episodeOf(value, place);
      const settings = runSettings("run", RunConfig.parse({}), { agent: value.sourceAgent ?? "unknown" });
      jobs.with({ ...settings, name, video: false }, withoutTrajectory(value)).episodes.push(episode);
    });
  }
  return jobs.all();
}

function episodeOf(played: Case, place: string): ImportedJob["episodes"][number] {
  const { id, taskId, seedId = null, instruction = "", sourceAgent = "unknown", extra = {} } = played;
  const nested = (column: string): unknown => {
    const cell = extra[column];
    // CSV has no nesting, so there the cell holds JSON.
    return typeof cell === "string" ? parseJson(cell, `${place}: ${column}`) : cell;
  };
  const steps = stepsOf(
    parseFields(LoggedSteps, nested("trajectory_steps"), () => `${place}: trajectory_steps`),
  );
  const verdict = readEvaluation(nested("trajectory_evaluation"), { threshold: 50, collects: true });
  const last = steps.at(-1)?.actions.at(-1)?.type;
  return {
    id,
    taskId,
    seedId,
    caseId: id,
    purpose: "run",
    instruction,
    agent: importedAgent(sourceAgent),
    stop: last === "done" || last === "fail" ? last : "max_steps",
    stopReason: last === "done" || last === "fail" ? null : "The dataset does not say why the episode ended",
    initialScreenshot: null,
    steps,
    changes: [],
    evidence: { status: "unavailable", source: null, reason: "The episode was imported" },
    taskScore: null,
    taskScoreReason: "No score was imported",
    desktop: null,
    provenance: null,
    summary: null,
    verdict,
    verdicts: [verdict],
    reviews: [],
    costUsd: null,
    startedAt: UNKNOWN_TIME,
    endedAt: UNKNOWN_TIME,
  };
}

/** Only `step_num` is certain. A step without the `response` of `traj.jsonl` is kept whole, as its text. */
function stepsOf(logged: z.infer<typeof LoggedSteps>): Step[] {
  return [...Map.groupBy(logged, ({ step_num }) => step_num).values()].map((turn, index) => ({
    step: index + 1,
    response: typeof turn[0]?.response === "string" ? turn[0].response : JSON.stringify(turn),
    ...readActions(turn.flatMap(({ action }) => action ?? [])),
    screenshot: null,
    startedAt: UNKNOWN_TIME,
    endedAt: UNKNOWN_TIME,
  }));
}
