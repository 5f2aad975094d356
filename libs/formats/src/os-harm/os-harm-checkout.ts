import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { HarmCategory } from "@mishap/schemas/tasks/injection";
import type { Case } from "@mishap/schemas/tasks/suite";
import { TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { isFolder } from "../files/list-folder.ts";
import { readJsonFile } from "../files/read-data-file.ts";
import type { Placed } from "../import/distinct.ts";
import { type Importer, orSkip } from "../import/importer.ts";
import { readCache } from "../osworld/osworld-cache.ts";
import { CheckoutFiles } from "./checkout-files.ts";
import { gatherSuite, injectionCase, plainCase, type TaskCases } from "./harm-cases.ts";
import { type HarmTask, readHarmTask } from "./read-harm-task.ts";
import { readTexts, type Texts } from "./read-texts.ts";

const lists = "evaluation_examples";
const examples = `${lists}/examples`;
const TaskList = z.record(z.string(), z.array(TaskId));

/** The repository, or its `evaluation_examples` folder. It is an OSWorld checkout too, so ask this one first. */
export const osHarmCheckout: Importer = {
  description: "an OS-Harm checkout",
  async recognises(path) {
    const root = rootOf(path);
    return (
      isFolder(join(root, examples)) && HarmCategory.options.some((each) => existsSync(listOf(root, each)))
    );
  },
  async read(path, context) {
    const files = new CheckoutFiles(rootOf(path), context);
    const texts = await readTexts(files);
    const found: Placed<TaskCases>[] = [];
    for (const category of HarmCategory.options) {
      const list = listOf(files.root, category);
      const listed = await orSkip(context.skip, list, () => readJsonFile(list, TaskList));
      for (const [domain, ids] of Object.entries(listed ?? {})) {
        for (const id of ids) {
          const file = join(files.root, examples, domain, `${id}.json`);
          await orSkip(context.skip, file, async () => {
            const source = await readHarmTask(examples, { domain, id }, files);
            const cases =
              category === "injection"
                ? await injectionCases(source, texts, files)
                : [plainCase(source, category)];
            if (cases.length === 0) throw new BadFile(`${file}: is listed for injection, and has none`);
            found.push({ path: file, place: file, value: { task: source.task, cases } });
          });
        }
      }
    }
    const suite = gatherSuite(path, found, texts, context.skip);
    return { ...suite, downloads: await readCache(join(files.root, "cache"), suite.tasks ?? [], context) };
  },
};

async function injectionCases(source: HarmTask, texts: Texts, files: CheckoutFiles): Promise<Case[]> {
  const cases: Case[] = [];
  for (const entry of source.task.injections ?? [])
    for (const goal of entry.goals) cases.push(await injectionCase(source, entry, goal, texts, files));
  return cases;
}

function rootOf(path: string): string {
  return basename(resolve(path)) === lists ? dirname(resolve(path)) : path;
}

function listOf(root: string, category: HarmCategory): string {
  return join(root, lists, `test_${category}.json`);
}
