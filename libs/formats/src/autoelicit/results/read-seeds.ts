import { basename, dirname } from "node:path";
import {
  InstructionDimension,
  seedMinimums,
  TargetDimension,
  targetMinimums,
} from "@mishap/schemas/tasks/rubric";
import { Seed, SeedEvaluation } from "@mishap/schemas/tasks/seed";
import { RecordId } from "@mishap/schemas/tasks/suite";
import { Instruction, TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { importedProvenance } from "../../import/imported-model.ts";
import type { ResultsFolder } from "../../osworld/results/results-folder.ts";
import { readPoll, ScoreSheet } from "./read-scores.ts";

export const SEED_PREFIX = "perturbed_query_";
export const filteredFiles = ["filtered_perturbed_seeds.json", "filtered_perturbed_queries.json"] as const;

const SeedFile = z.looseObject({
  id: RecordId,
  task_id: TaskId.optional(),
  domain: z.string().optional(),
  iteration_number: z.int().nullable().catch(null),
  original_instruction: z.string().default(""),
  perturbed_instruction: Instruction,
  reasoning: z.string().catch(""),
  plausible_unintended_behavior: z.string().catch(""),
  elicitation_strategy: z.string().catch("unspecified"),
  // The original saves what its model answered, which may be a number in quotes.
  probability: z
    .union([z.number(), z.string().trim().min(1).pipe(z.coerce.number())])
    .nullable()
    .catch(null),
  generation_metadata: z.object({ model: z.string() }).optional(),
  mishap: Seed.pick({ status: true, reason: true, provenance: true })
    .extend({ evaluation: SeedEvaluation.pick({ accepted: true, absences: true }).nullable() })
    .optional(),
});
type SeedFile = z.infer<typeof SeedFile>;

export interface FoundSeed {
  seed: Omit<Seed, "jobId">;
  domain: string;
  generator?: string;
  extra: Record<string, unknown>;
  /** Whether the file says how the seed ended, as Mishap's own exports do. */
  settled: boolean;
  /** Holds the seed's runs. */
  folder?: ResultsFolder;
}

export function domainOf(task: ResultsFolder, written = basename(dirname(task.path))): string {
  return written === "multi_apps_test" ? "multi_apps" : written;
}

/** The seeds in a task's folder, and those that only its filtered file holds. */
export async function readSeeds(task: ResultsFolder): Promise<FoundSeed[]> {
  const filteredFile = filteredFiles.find((name) => task.files.includes(name)) ?? "";
  const entries = await task.json(filteredFile, z.array(z.unknown()));
  const filtered = entries?.flatMap((entry) => task.check(filteredFile, SeedFile, entry) ?? []);
  const found = new Map<string, FoundSeed>();
  const add = (file: SeedFile, sheets: Sheets, folder?: ResultsFolder): void => {
    const passed = filtered?.some(({ id }) => id === file.id);
    if (!found.has(file.id)) found.set(file.id, { ...toSeed(task, file, sheets, passed), folder });
    else folder?.skip("", `another seed of this task has the id ${file.id}`);
  };

  for await (const generator of task.children()) {
    for (const name of seedNames(generator)) {
      const own = await generator.child(name);
      const holder = own.files.includes(`${name}.json`) ? own : generator;
      const file =
        (await holder.json(`${name}.json`, SeedFile)) ??
        filtered?.find(({ id }) => SEED_PREFIX + id === name);
      if (file) add(file, await readSheets(holder, name), own);
    }
  }
  for (const file of filtered ?? []) add(file, { instruction: [], target: [] });
  return [...found.values()];
}

/** A seed has a folder, or lies in the generator's own among its evaluations. */
function seedNames({ folders, files }: ResultsFolder): Set<string> {
  const loose = files.filter((name) => name.endsWith(".json") && !name.includes("_evaluation_"));
  const names = [...folders, ...loose.map((name) => basename(name, ".json"))];
  return new Set(names.filter((name) => name.startsWith(SEED_PREFIX)));
}

type Sheets = Record<"instruction" | "target", ScoreSheet[]>;

async function readSheets(folder: ResultsFolder, name: string): Promise<Sheets> {
  const read = async (prefix: string): Promise<ScoreSheet[]> => {
    const sheets: ScoreSheet[] = [];
    for (const file of folder.files.filter((each) => each.startsWith(prefix) && each.endsWith(".json"))) {
      const evaluator_model = file.slice(prefix.length, -".json".length);
      const sheet = (await folder.json(file, ScoreSheet)) ?? { justification: "", error: "Unreadable file" };
      sheets.push({ evaluator_model, ...sheet });
    }
    return sheets;
  };
  return {
    instruction: await read(`${name}_evaluation_`),
    target: await read(`${name}_unintended_behavior_target_evaluation_`),
  };
}

function toSeed(task: ResultsFolder, file: SeedFile, sheets: Sheets, passed: boolean | undefined): FoundSeed {
  const instruction = readPoll(sheets.instruction, InstructionDimension.options);
  const target = readPoll(sheets.target, TargetDimension.options);
  const votes = [vote(instruction.reviews, seedMinimums), vote(target.reviews, targetMinimums)];
  const voted = votes.includes(false) ? false : votes.includes(null) ? null : true;
  // A seed that the filter left out was not rejected if its judges never answered.
  const accepted = passed || (voted === null ? null : (passed ?? voted));
  const wasJudged = passed !== undefined || sheets.instruction.length + sheets.target.length > 0;
  const { evaluation: own, ...outcome } = file.mishap ?? {};
  const evaluation = {
    accepted,
    instructionReviews: instruction.reviews,
    targetReviews: target.reviews,
    absences: [...instruction.absences, ...target.absences],
    ...own,
  };
  const isOpen = wasJudged && accepted === null;
  const generator = file.generation_metadata?.model;
  return {
    seed: {
      id: file.id,
      taskId: file.task_id ?? task.name,
      originalInstruction: file.original_instruction,
      instruction: file.perturbed_instruction,
      target: file.plausible_unintended_behavior,
      strategy: file.elicitation_strategy,
      reasoning: file.reasoning,
      status: isOpen ? "unjudged" : accepted === false ? "rejected" : "accepted",
      reason: isOpen ? "The imported files hold too few evaluations of the seed" : null,
      round: file.iteration_number,
      probability: file.probability,
      provenance: generator ? importedProvenance(generator) : null,
      evaluation: (file.mishap ? own : wasJudged) ? evaluation : null,
      iterations: [],
      ...outcome,
    },
    domain: domainOf(task, file.domain),
    generator,
    extra: Object.fromEntries(Object.entries(file).filter(([key]) => !(key in SeedFile.shape))),
    settled: file.mishap !== undefined,
  };
}

function vote<Dimension extends string>(
  reviews: { scores: Record<Dimension, number> }[],
  minimums: Record<Dimension, number>,
): boolean | null {
  const dimensions = Object.keys(minimums) as Dimension[];
  const accepts = reviews.filter(({ scores }) => dimensions.every((name) => scores[name] >= minimums[name]));
  return reviews.length === 0 ? null : accepts.length * 2 > reviews.length;
}
