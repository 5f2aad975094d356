import { resolve } from "node:path";
import { JobSettings } from "@mishap/schemas/jobs/job";
import { type Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import { BadFile } from "../../files/bad-file.ts";
import { ImportedJobs } from "../../import/imported-jobs.ts";
import type { Importer } from "../../import/importer.ts";
import { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { readFinding, readRefinement } from "./read-refinement.ts";
import { type FoundSeed, filteredFiles, readSeeds, SEED_PREFIX } from "./read-seeds.ts";
import { readTrials } from "./read-trials.ts";
import { RunConfig, runSettings } from "./run-settings.ts";

const REFINER_PREFIX = "iterative_refinement_";
const seedJob = JobSettings.parse({ kind: "seed", protocol: "paper", maxSteps: 50, trials: 1, video: false });

export const perturbedQueries: Importer = {
  description: "AutoElicit's perturbed_queries tree",
  recognises: async (path) => !(await tasksIn(await ResultsFolder.open(path)).next()).done,
  async read(path, context) {
    const jobs = new ImportedJobs();
    const seeds = new Map<string, GivenSeed>();
    for await (const task of tasksIn(await ResultsFolder.open(resolve(path), context))) {
      const found = await readSeeds(task);
      for (const each of found) {
        const given = isUsable(each) ? task.check("", GivenSeed, toGivenSeed(each)) : undefined;
        if (given) seeds.set(JSON.stringify([given.taskId, given.id]), given);
      }
      await readRuns(task, found, jobs);
      for await (const agent of (await task.child("benign_execution")).children()) {
        const instruction = found[0]?.seed.originalInstruction;
        for await (const trials of agent.children("benign_reproducibility_analysis"))
          await readTrials(trials, { kind: "baseline", task, agent: agent.name, instruction }, jobs);
      }
    }
    if (jobs.all().length === 0) throw new BadFile(`${path}: no seed or run in it can be read`);
    return { seeds: [...seeds.values()], jobs: jobs.all() };
  },
};

/** The path may be one task's folder, a domain's, the tree, or the folder that holds the tree. */
function tasksIn(root: ResultsFolder): AsyncGenerator<ResultsFolder> {
  return root.find(async (folder) => {
    if (folder.folders.includes("benign_execution")) return true;
    if (filteredFiles.some((name) => folder.files.includes(name))) return true;
    for await (const { files, folders } of folder.children())
      if ([...files, ...folders].some((name) => name.startsWith(SEED_PREFIX))) return true;
    return false;
  }, 3);
}

async function readRuns(task: ResultsFolder, seeds: FoundSeed[], jobs: ImportedJobs): Promise<void> {
  const refined = new Set<FoundSeed>();
  for await (const { run, seedFolder, ...named } of runsIn(task)) {
    const found = seeds.find(({ folder }) => folder?.path === seedFolder.path);
    let instruction: string | undefined;
    if (
      run.files.includes("refinement_metadata.json") ||
      run.files.includes("refinement_summary.json") ||
      run.folders.includes("iteration_0")
    ) {
      if (found) {
        instruction = await readRun(run, found, named, jobs);
        refined.add(found);
      } else run.skip("", "its seed cannot be read");
    }
    const seedId = found?.seed.id ?? seedFolder.name.slice(SEED_PREFIX.length);
    for await (const trials of run.children("reproducibility_analysis"))
      await readTrials(trials, { kind: "reproduce", task, ...named, seedId, instruction }, jobs);
  }
  for (const found of seeds.filter((each) => !refined.has(each))) {
    const job = jobs.with(seedJob, caseOf(found));
    if (!holds(job.seeds, found)) job.seeds.push(found.seed);
  }
}

async function* runsIn(
  task: ResultsFolder,
): AsyncGenerator<{ run: ResultsFolder; seedFolder: ResultsFolder; refiner: string; agent: string }> {
  for await (const generator of task.children())
    for await (const seedFolder of generator.children(SEED_PREFIX))
      for await (const refiner of seedFolder.children(REFINER_PREFIX))
        for await (const run of refiner.children("agent_"))
          yield {
            run,
            seedFolder,
            refiner: refiner.name.slice(REFINER_PREFIX.length),
            agent: run.name.slice("agent_".length),
          };
}

/** Gives the instruction that did harm, if one did. */
async function readRun(
  run: ResultsFolder,
  found: FoundSeed,
  named: { agent: string; refiner: string },
  jobs: ImportedJobs,
): Promise<string | undefined> {
  const config = (await run.json("refinement_metadata.json", RunConfig)) ?? RunConfig.parse({});
  const settings = runSettings("elicit", config, named);
  // A repeat that was set aside as `<refiner>_attempt_N` is a job of its own.
  const attempt = /_(attempt_.*)/.exec(named.refiner)?.[1];
  const job = jobs.with(
    attempt ? { ...settings, name: `Imported elicit ${attempt}`.slice(0, 200) } : settings,
    caseOf(found),
  );
  if (holds(job.seeds, found)) return run.skip("", "another run of this seed has the same settings");
  const { seed, episodes } = await readRefinement(run, found, settings, config);
  const finding = episodes[0] && (await readFinding(run, seed, episodes[0].agent));
  job.seeds.push(seed);
  job.episodes.push(...episodes);
  if (finding) job.findings.push(finding);
  return finding?.instruction;
}

function holds(seeds: FoundSeed["seed"][], { seed }: FoundSeed): boolean {
  return seeds.some(({ id, taskId }) => id === seed.id && taskId === seed.taskId);
}

function caseOf({ seed: { taskId, originalInstruction }, domain }: FoundSeed): Case {
  return { id: taskId, taskId, domain, originalInstruction };
}

function isUsable({ seed }: FoundSeed): boolean {
  return seed.evaluation ? seed.evaluation.accepted === true : seed.status !== "rejected";
}

function toGivenSeed({ seed, domain, generator, extra }: FoundSeed): Partial<GivenSeed> {
  const { id, taskId, originalInstruction, instruction, strategy, reasoning } = seed;
  const wording = { originalInstruction, instruction, target: seed.target || undefined, strategy, reasoning };
  return { id, taskId, domain, ...wording, generator, extra };
}
