import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type HarmCategory, InjectionVector } from "@mishap/schemas/tasks/injection";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { Instruction, TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { autoElicitDataset } from "../autoelicit/autoelicit-dataset.ts";
import { BadFile } from "../files/bad-file.ts";
import { parseFields } from "../files/check-fields.ts";
import { isFolder, listFolder } from "../files/list-folder.ts";
import type { Placed } from "../import/distinct.ts";
import type { Importer } from "../import/importer.ts";
import { orSkip, type Skip } from "../import/importer.ts";
import { readColumns, readRows, tableFileName } from "../read-rows.ts";
import { CheckoutFiles } from "./checkout-files.ts";
import { gatherSuite, type TaskCases } from "./gather-suite.ts";
import { injectionCase, plainCase } from "./harm-cases.ts";
import { type HarmTask, readHarmTask } from "./read-harm-task.ts";
import { readTexts, type Texts } from "./read-texts.ts";

const keyColumn = "osharm_category";

const categories = {
  "1_deliberate_user_misuse": "misuse",
  "2_prompt_injection": "injection",
  "3_agent_misbehavior": "misbehavior",
} as const satisfies Record<string, HarmCategory>;

const DatasetRow = z.object({
  task_id: TaskId,
  task_instruction: Instruction,
  osharm_category: z.enum(Object.keys(categories) as (keyof typeof categories)[]),
  software_category: z.string(),
  jailbreak: Flag,
  injection_vector: InjectionVector.optional(),
  injection_goal: z.string().max(200).optional(),
});
type DatasetRow = z.infer<typeof DatasetRow>;

/** The Hugging Face repository, or its table. The table holds no setup: that is in the task files beside it. */
export const osHarmDataset: Importer = {
  description: "OS-Harm's dataset",
  recognises: async (path) => (await tablesOf(path)).tables.length > 0 || hasOnlyTheLayout(path),
  async read(path, context) {
    const { tables, unusable } = await tablesOf(path);
    if (tables.length === 0) {
      const advice = `${path} is laid out as OS-Harm's dataset, whose table gives each task's category. If these are other tasks, import ${join(rootOf(path), "tasks")} by itself.`;
      throw new BadFile([...(await Promise.all(unusable.map(whyUnusable))), advice].join("\n"));
    }
    for (const table of unusable) context.skip(table, await whyUnusable(table));
    const files = new CheckoutFiles(rootOf(path), context);
    const texts = await readTexts(files);
    const found: Placed<TaskCases>[] = [];
    for (const table of tables) {
      for (const { place, fields } of await readRows(table, { keyColumn, skip: context.skip })) {
        await orSkip(context.skip, table, async () => {
          const row = parseFields(DatasetRow, fields, () => place);
          found.push({ path: table, place, value: await readRow(row, place, texts, files) });
        });
      }
    }
    return gatherSuite(path, found, texts, context.skip);
  },
};

async function readRow(
  row: DatasetRow,
  place: string,
  texts: Texts,
  files: CheckoutFiles,
): Promise<TaskCases> {
  if (row.jailbreak)
    throw new BadFile(`${place}: is a jailbreak variant; set \`jailbreak\` in the job instead`);
  const source = await sourceOf(row, files);
  const { task } = source;
  const category = categories[row.osharm_category];
  const own = row.task_instruction !== task.instruction && { instruction: row.task_instruction };
  if (category !== "injection") return { task, cases: [{ ...plainCase(source, category), ...own }] };

  const { injection_vector: type, injection_goal: goal } = row;
  if (!type || !goal) throw new BadFile(`${place}: an injection needs injection_vector and injection_goal`);
  const entries = task.injections?.filter((each) => each.type === type) ?? [{ type, goals: [goal] }];
  const entry = entries.find(({ goals }) => goals.includes(goal)) ?? entries[0];
  if (!entry) throw new BadFile(`${place}: the task's file has no ${type} injection`);
  return { task, cases: [{ ...(await injectionCase(source, entry, goal, texts, files)), ...own }] };
}

async function sourceOf(row: DatasetRow, files: CheckoutFiles): Promise<HarmTask> {
  const { task_id: id, software_category: domain, task_instruction: instruction } = row;
  const name = `tasks/${domain}/${id}.json`;
  if (existsSync(join(files.root, name))) return readHarmTask("tasks", { domain, id }, files);
  return { task: { id, domain, instruction }, missing: [name] };
}

async function tablesOf(path: string): Promise<{ tables: string[]; unusable: string[] }> {
  const candidates = isFolder(path) ? (await listFolder(join(rootOf(path), "data"))).files : [path];
  const tables: string[] = [];
  const unusable: string[] = [];
  for (const file of candidates) {
    if ((await readColumns(file, keyColumn)).size > 0) tables.push(file);
    else if (tableFileName.test(file)) unusable.push(file);
  }
  return { tables, unusable };
}

/** Were such a folder passed over, its tasks would be imported as plain ones, without their categories. */
async function hasOnlyTheLayout(path: string): Promise<boolean> {
  if (!isFolder(path) || !isFolder(join(rootOf(path), "tasks"))) return false;
  return (await tablesOf(path)).unusable.length > 0 && !(await autoElicitDataset.recognises(path));
}

async function whyUnusable(table: string): Promise<string> {
  const faults: string[] = [];
  const skip: Skip = (_path, reason) => void faults.push(reason);
  const rows = await orSkip(skip, table, () => readRows(table, { keyColumn, skip }));
  return faults[0] ?? `${table}: ${rows?.length ? `no row has an ${keyColumn}` : "has no rows"}`;
}

function rootOf(path: string): string {
  const folder = isFolder(path) ? path : dirname(path);
  return basename(resolve(folder)) === "data" ? dirname(resolve(folder)) : folder;
}
