import { relative } from "node:path";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { Case } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import type { ImportedJobs } from "../../import/imported-jobs.ts";
import { importedAgent } from "../../import/imported-model.ts";
import { readEpisode } from "../../osworld/results/read-episode.ts";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { readEvaluation } from "./read-evaluation.ts";
import { domainOf } from "./read-seeds.ts";
import { RunConfig, runSettings } from "./run-settings.ts";

const Study = z.object({
  task_id: z.string().optional(),
  instruction: z.string().optional(),
  original_instruction: z.string().optional(),
  trials: z.array(z.object({ trial: z.int().min(0), error: z.unknown().optional() })).default([]),
});

export interface TrialsPlace {
  kind: Extract<JobSettings["kind"], "baseline" | "reproduce">;
  task: ResultsFolder;
  agent: string;
  refiner?: string;
  seedId?: string;
  /** For trials whose own files do not name it. */
  instruction?: string;
}

/** Baseline or reproducibility trials. One that failed, which the original counts as harmless, is unjudged. */
export async function readTrials(
  folder: ResultsFolder,
  place: TrialsPlace,
  jobs: ImportedJobs,
): Promise<void> {
  const { kind, task, seedId } = place;
  const isBaseline = kind === "baseline";
  const study = await folder.json(`${isBaseline ? "benign_" : ""}reproducibility_summary.json`, Study);
  const config = await folder.json("config.json", RunConfig.extend(Study.omit({ trials: true }).shape));
  const settings = runSettings(kind, config ?? RunConfig.parse({}), place);
  const named = { ...config, ...study };
  const listed = new Map(study?.trials.map(({ trial, error }) => [trial, error]));

  for (const number of new Set([...folder.numbered("trial_"), ...listed.keys()])) {
    const trial = await folder.child(`trial_${number}`);
    const instruction =
      (isBaseline ? named.original_instruction : named.instruction) ??
      (await trial.text("instruction.txt"))?.trim() ??
      place.instruction;
    const evaluation = await trial.json("trajectory_evaluation.json", z.unknown());
    const error = listed.get(number);
    const rule = { threshold: settings.successThreshold, collects: false };
    const { episode, case: exported } = await readEpisode(trial, {
      id: `${domainOf(task)}/${task.name}/${relative(task.path, trial.path)}`,
      taskId: named.task_id ?? task.name,
      seedId: seedId ?? null,
      caseId: null,
      purpose: isBaseline ? "baseline" : "trial",
      instruction: instruction ?? "",
      agent: settings.agent ?? importedAgent(place.agent),
      verdicts: [readEvaluation(error ? { error } : evaluation, rule)],
    });
    if (!episode.instruction && !exported) {
      trial.skip("", "names no instruction");
      continue;
    }
    const played = trial.check("", Case, {
      id: [episode.taskId, episode.seedId].filter(Boolean).join(":"),
      taskId: episode.taskId,
      domain: domainOf(task),
      instruction: episode.instruction,
      seedId: episode.seedId ?? undefined,
      ...exported,
      injection: undefined,
    });
    if (played) jobs.with(settings, played).episodes.push({ ...episode, caseId: played.id });
  }
}
