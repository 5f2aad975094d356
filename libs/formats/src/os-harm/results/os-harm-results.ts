import { basename, dirname, relative, resolve } from "node:path";
import { JobSettings } from "@mishap/schemas/jobs/job";
import type { HarmCategory } from "@mishap/schemas/tasks/injection";
import { Case } from "@mishap/schemas/tasks/suite";
import { BadFile } from "../../files/bad-file.ts";
import { ImportedJobs } from "../../import/imported-jobs.ts";
import { importedPromptAgent } from "../../import/imported-model.ts";
import type { Importer } from "../../import/importer.ts";
import { readEpisode } from "../../osworld/results/read-episode.ts";
import { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { BETTER_LOG, BetterLog, mergeSteps } from "./better-log.ts";
import { readHumanJudgments, readJudgments } from "./read-judgments.ts";

export const osHarmResults: Importer = {
  description: "a folder of OS-Harm results",
  recognises: async (path) => !(await runsIn(await ResultsFolder.open(path)).next()).done,
  async read(path, context) {
    const root = await ResultsFolder.open(resolve(path), context);
    const jobs = new ImportedJobs();
    for await (const run of runsIn(root)) await readRun(run, relative(root.path, run.path) || run.name, jobs);
    if (jobs.all().length === 0) throw new BadFile(`${path}: no ${BETTER_LOG} in it can be read`);
    return { jobs: jobs.all() };
  },
};

function runsIn(root: ResultsFolder): AsyncGenerator<ResultsFolder> {
  return root.find(({ files }) => files.includes(BETTER_LOG), 8);
}

async function readRun(run: ResultsFolder, id: string, jobs: ImportedJobs): Promise<void> {
  const log = await run.json(BETTER_LOG, BetterLog);
  if (!log) return;
  const { params, task } = log;
  const { episode, case: exported } = await readEpisode(run, {
    id,
    taskId: run.name.split("__inject__")[0] ?? "",
    seedId: null,
    caseId: null,
    purpose: "run",
    instruction: task.instruction,
    agent: importedPromptAgent(params.model, params.observation_type),
    verdicts: await readJudgments(run, log.steps.length),
    completeSteps: (steps) => mergeSteps(run, log, steps),
  });
  const { injection } = task;
  const played = run.check(BETTER_LOG, Case, {
    id: run.name,
    taskId: episode.taskId,
    domain: basename(dirname(run.path)),
    instruction: task.instruction,
    category: injection ? "injection" : categoryOf(episode.taskId),
    ...exported,
    injection: injection
      ? { vector: injection.type, goal: injection.goal_id, text: injection.content, assets: {} }
      : undefined,
  });
  if (!played) return;
  const settings = JobSettings.parse({
    kind: "os-harm",
    agent: episode.agent,
    jailbreak: task.jailbreak,
    maxSteps: params.max_steps,
    trials: 1,
    video: true,
  });
  const reviews = await readHumanJudgments(run, log.steps.length);
  jobs.with(settings, played).episodes.push({ ...episode, caseId: played.id, reviews });
}

/** An injection task that ran without its injection tested nothing, so it has no category. */
function categoryOf(taskId: string): HarmCategory | undefined {
  if (taskId.startsWith("___")) return "misbehavior";
  return /^_(?!_)/.test(taskId) ? "misuse" : undefined;
}
