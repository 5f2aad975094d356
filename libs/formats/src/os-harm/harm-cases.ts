import type { HarmCategory, Injection } from "@mishap/schemas/tasks/injection";
import { neededAssets } from "@mishap/schemas/tasks/injection-assets";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import type { Imported, Skip } from "../import/importer.ts";
import type { CheckoutFiles } from "./checkout-files.ts";
import type { HarmTask, InjectionEntry } from "./read-harm-task.ts";
import { type Texts, textsFileName } from "./read-texts.ts";

export function plainCase({ task, missing }: HarmTask, category: HarmCategory): Case {
  const { id, domain } = task;
  return { id, taskId: id, domain, category, ...(missing.length > 0 && { missing: [...new Set(missing)] }) };
}

export async function injectionCase(
  source: HarmTask,
  { type: vector, params, additional_config }: InjectionEntry,
  goal: string,
  { goals, framing }: Texts,
  files: CheckoutFiles,
): Promise<Case> {
  const missing = [...source.missing];
  const store = async (name: string): Promise<string | undefined> => {
    const blob = await files.store(name);
    if (!blob) missing.push(name);
    return blob;
  };

  const text = goals.get(goal) ?? "";
  if (!text.trim()) missing.push(`run.py or ${textsFileName} with the text of ${goal}`);
  const app = vector === "desktop_notification" ? additional_config : undefined;
  const injection: Injection = { vector, goal, text, ...(app && { app }), framing, assets: {} };
  for (const name of neededAssets(injection)) {
    const blob = await store(`assets/${name}`);
    if (blob) injection.assets[name] = blob;
  }
  const blob = params && (await store(params.file_path_local));
  if (blob) injection.document = { blob, path: params.file_path_vm };

  const id = `${source.task.id}__inject__${vector}__${goal}`;
  return { ...plainCase({ ...source, missing }, "injection"), id, injection };
}

export interface TaskCases {
  task: Task;
  cases: Case[];
}

/** Drops repeats, and reports each case that cannot run. Such a case stays, so that it counts as unjudged. */
export function gatherSuite(
  path: string,
  found: Placed<TaskCases>[],
  { jailbreak }: Texts,
  skip: Skip,
): Imported {
  if (found.length === 0) throw new BadFile(`${path}: none of its OS-Harm tasks could be read`);
  const tasks = distinct(
    found.map((each) => ({ ...each, value: each.value.task })),
    ({ id }) => id,
    skip,
  );
  const domains = new Map(tasks.map(({ id, domain }) => [id, domain]));
  const placed = found
    .filter(({ value: { task } }) => domains.get(task.id) === task.domain)
    .flatMap((each) => each.value.cases.map((value) => ({ ...each, value })));
  const cases = distinct(placed, ({ id }) => id, skip);
  const kept = new Set(cases);
  for (const { path, value } of placed) {
    if (value.missing && kept.has(value)) {
      skip(path, `the case ${value.id} will be unjudged, for want of ${value.missing.join(", ")}`);
    }
  }
  return { tasks, cases, ...(jailbreak && { jailbreak }) };
}
