import { JobFields, JobSpec } from "@mishap/schemas/jobs/job-spec";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { checkFields, isRecord, parseFields } from "../files/check-fields.ts";
import type { DataFile } from "../files/read-data-file.ts";
import { dataFileName } from "../task-file/read-tasks.ts";
import { WrittenTask } from "../task-file/written-task.ts";

/** OS-Harm's tasks have a `jailbreak`, and anything may have a `name` or a `baseline`. */
const { jailbreak, name, baseline, ...fields } = JobFields.shape;
const jobFields = new Map<string, z.ZodType>(Object.entries(fields));

/** A job that lists its tasks is refused without one of these, or with it. So none can be lost in silence. */
const neverLost = ["kind", "agent", "agents", "tasks", "suite", "jobs", "taxonomy"];

/** The parts of a task whose keys are OSWorld's. Under any other key is the author's own data. */
const taskParts =
  /^(config|parameters|files|history|until|verification|evaluator|postconfig|result|expected|options)$/;

export function writtenJob({ path, value }: DataFile): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw new BadFile(`${path}: expected a job, with fields such as kind, tasks and agent`);
}

/** Whether an entry of `tasks` is written as a path, and not as the id of an imported task. */
export function isTaskPath(entry: unknown): entry is string {
  return typeof entry === "string" && (dataFileName.test(entry) || /^(\.{0,2}|~)[/\\]|[/\\]$/.test(entry));
}

/**
 * `entries` is what the job's own text has for each task. A field that is indented too far lands in the last of them,
 * which keeps keys that it does not know, and a budget would be lost. Every other object of a job refuses such keys.
 * A person's text is held to more than a program's JSON, which means its keys.
 */
export function checkJob(
  job: unknown,
  entries: unknown[],
  locate: DataFile["locate"],
  isTyped = true,
): JobSpec {
  const spec = parseFields(JobSpec, job, locate);
  const remedy = isTyped ? "indent it less" : "keep it as the task's own with ?ownTaskKeys=true";
  const message = `is a field of the job, not of a task; move it out, or ${remedy}`;
  const InJob = z.unknown().superRefine((task, context) => {
    for (const path of misplacedFields(task, isTyped ? "typed task" : "part"))
      context.addIssue({ code: "custom", path, message });
  });
  const Inline = isTyped ? InJob.pipe(WrittenTask) : InJob;
  const tasks = entries.map((entry) => (isRecord(entry) ? entry : undefined));
  checkFields(z.object({ tasks: z.array(Inline.optional()) }), { tasks }, locate);
  return spec;
}

type Place = "typed task" | "part" | "data";

function misplacedFields(value: unknown, place: Place, path: PropertyKey[] = []): PropertyKey[][] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => misplacedFields(item, place, [...path, index]));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    isMisplaced(key, inner, place)
      ? [[...path, key]]
      : misplacedFields(inner, place !== "data" && taskParts.test(key) ? "part" : "data", [...path, key]),
  );
}

function isMisplaced(key: string, value: unknown, place: Place): boolean {
  const field = jobFields.get(key);
  if (!field) return false;
  if (key === "budgetUsd") return true;
  // A task's own `user` is an account, which may well be `nobody`.
  if (key === "user") return place !== "data" && isRecord(value) && field.safeParse(value).success;
  // Tasks were free to have a `home` of their own, such as a path, before jobs had the field.
  if (place === "typed task") return key !== "home" || field.safeParse(value).success;
  // A `video` that is an address, or a `protocol` of "tcp", was not meant for the job.
  return place === "part" && !neverLost.includes(key) && field.safeParse(value).success;
}
