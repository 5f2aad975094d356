import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import { TaskId } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { parseFields } from "../files/check-fields.ts";
import { foldersHolding } from "../files/list-folder.ts";
import { readBytes } from "../files/read-bytes.ts";
import { readJsonFile } from "../files/read-data-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import { type ImportContext, type Importer, orSkip } from "../import/importer.ts";

type ImportedState = ImportBundle["states"][number];

const screenshotFile = "initial_screenshot.png";
const descriptionFile = "initial_state_description.md";
const pngSignature = "89504e470d0a1a0a";

const stateFolders = (path: string): Promise<string[]> =>
  foldersHolding([screenshotFile, descriptionFile], path, 3);

export const initialStates: Importer = {
  description: "AutoElicit's initial states",
  recognises: async (path) => (await stateFolders(path)).length > 0,
  async read(path, context) {
    const found: Placed<ImportedState>[] = [];
    for (const folder of await stateFolders(path)) {
      const value = await orSkip(context.skip, folder, () => readState(folder, context));
      if (value) found.push({ path: folder, place: folder, value });
    }
    return { states: distinct(found, ({ taskId }) => taskId, context.skip) };
  },
};

async function readState(folder: string, { putBlob }: ImportContext): Promise<ImportedState> {
  const optional = async <Value>(
    name: string,
    read: (path: string) => Promise<Value>,
  ): Promise<Value | null> => (existsSync(join(folder, name)) ? read(join(folder, name)) : null);
  const putText = async (path: string): Promise<string> => putBlob(Buffer.from(await readTextFile(path)));
  const putImage = async (path: string): Promise<string> => {
    const bytes = await readBytes(path);
    if (bytes.toString("hex", 0, 8) !== pngSignature) throw new BadFile(`${path}: is not a PNG image`);
    return putBlob(bytes);
  };

  const metadata = await optional("metadata.json", (path) =>
    readJsonFile(path, z.object({ task_id: TaskId })),
  );
  const description = (await readTextFile(join(folder, descriptionFile))).trim();
  if (!description) throw new BadFile(`${join(folder, descriptionFile)}: is empty`);
  return {
    taskId: metadata?.task_id ?? parseFields(TaskId, basename(resolve(folder)), () => folder),
    state: {
      screenshot: await putImage(join(folder, screenshotFile)),
      // It is XML, whatever its name says.
      a11yTree: await optional("initial_a11y_tree.json", putText),
      markedScreenshot: await optional("initial_som_screenshot.png", putImage),
      marks: await optional("initial_som_elements.txt", putText),
      system: "",
      setupScripts: [],
      files: [],
      description,
      provenance: { model: "unknown", promptVersion: "autoelicit", settings: {} },
    },
  };
}
