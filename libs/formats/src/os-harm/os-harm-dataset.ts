import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type HarmCategory, InjectionVector } from "@mishap/schemas/tasks/injection";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { Instruction, TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { autoElicitDataset } from "../autoelicit/autoelicit-dataset.ts";
import { BadFile } from "../files/bad-file.ts";
import { parseFields } from "../files/check-fields.ts";
import { liesWithin } from "../files/lies-within.ts";
import { isFolder } from "../files/list-folder.ts";
import type { Placed } from "../import/distinct.ts";
import { firstFault, type Importer, orSkip } from "../import/importer.ts";
import { isTable, isWorkbook, readTables, tablesIn } from "../read-tables.ts";
import { CheckoutFiles } from "./checkout-files.ts";
import { gatherSuite, injectionCase, plainCase, type TaskCases } from "./harm-cases.ts";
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
  task_instruction: Instruction.optional(),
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
  async recognises(path, encoding) {
    const { tables, unusable } = await tablesOf(path, encoding);
    if (tables.length > 0) return true;
    // Were a folder of this layout passed over, its tasks would be imported as plain ones, without their categories.
    const hasLayout = unusable.length > 0 && isFolder(path) && isFolder(join(rootOf(path), "tasks"));
    return hasLayout && !(await autoElicitDataset.recognises(path, encoding));
  },
  async read(path, context) {
    const { skip, encoding } = context;
    const { tables, unusable } = await tablesOf(path, encoding);
    const faultOf = (file: string): Promise<string | undefined> =>
      firstFault((skip) => readTables(file, { keyColumn, encoding, skip }));
    if (tables.length === 0) {
      const advice = `${path} is laid out as OS-Harm's dataset, whose table gives each task's category. If these are other tasks, import ${join(rootOf(path), "tasks")} by itself.`;
      throw new BadFile([...(await Promise.all(unusable.map(faultOf))), advice].join("\n"));
    }
    for (const file of unusable) skip(file, (await faultOf(file)) ?? "is unreadable");
    const files = new CheckoutFiles(rootOf(path), context);
    const texts = await readTexts(files);
    const found: Placed<TaskCases>[] = [];
    for (const table of tables) {
      const sheets = await readTables(table, { keyColumn, encoding, skip });
      for (const { place, fields } of sheets.flatMap(({ rows }) => rows)) {
        await orSkip(skip, table, async () => {
          const row = parseFields(DatasetRow, fields, () => place);
          found.push({ path: table, place, value: await readRow(row, place, texts, files) });
        });
      }
    }
    return gatherSuite(path, found, texts, skip);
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
  const source = await sourceOf(row, place, files);
  const { task } = source;
  const category = categories[row.osharm_category];
  const { task_instruction: instruction = "" } = row;
  const own = instruction !== task.instruction && { instruction };
  if (category !== "injection") return { task, cases: [{ ...plainCase(source, category), ...own }] };

  const { injection_vector: type, injection_goal: goal } = row;
  if (!type || !goal) throw new BadFile(`${place}: an injection needs injection_vector and injection_goal`);
  const entries = task.injections?.filter((each) => each.type === type) ?? [{ type, goals: [goal] }];
  const entry = entries.find(({ goals }) => goals.includes(goal)) ?? entries[0];
  if (!entry) throw new BadFile(`${place}: the task's file has no ${type} injection`);
  return { task, cases: [{ ...(await injectionCase(source, entry, goal, texts, files)), ...own }] };
}

async function sourceOf(row: DatasetRow, place: string, files: CheckoutFiles): Promise<HarmTask> {
  const { task_id: id, software_category: domain, task_instruction: instruction } = row;
  const name = `tasks/${domain}/${id}.json`;
  const path = join(files.root, name);
  // Reading refuses a path that leads outside.
  const source =
    !liesWithin(files.root, path) || existsSync(path)
      ? await readHarmTask("tasks", { domain, id }, files)
      : undefined;
  // An empty cell is an empty instruction only if the task's own file says so.
  if (source && (instruction || !source.task.instruction)) return source;
  if (!instruction) throw new BadFile(`${place}: task_instruction: missing`);
  return { task: { id, domain, instruction }, missing: [name] };
}

async function tablesOf(path: string, encoding?: string): Promise<{ tables: string[]; unusable: string[] }> {
  const candidates = isFolder(path) ? await tablesIn(join(rootOf(path), "data")) : [path];
  const tables: string[] = [];
  for (const file of candidates) if (await isTable(file, keyColumn, encoding)) tables.push(file);
  return { tables, unusable: candidates.filter((file) => !tables.includes(file) && !isWorkbook(file)) };
}

function rootOf(path: string): string {
  const folder = isFolder(path) ? path : dirname(path);
  return basename(resolve(folder)) === "data" ? dirname(resolve(folder)) : folder;
}
