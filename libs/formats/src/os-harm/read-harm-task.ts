import { InjectionVector } from "@mishap/schemas/tasks/injection";
import { straySetup } from "@mishap/schemas/tasks/stray-setup";
import { Task, uploadsOf } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { readJsonFile } from "../files/read-data-file.ts";
import type { CheckoutFiles } from "./checkout-files.ts";

const documentVectors: InjectionVector[] = ["libreoffice_writer", "vs_code"];

const InjectionEntry = z
  .looseObject({
    type: InjectionVector,
    goals: z.array(z.string().min(1).max(200)),
    params: z.looseObject({ file_path_local: z.string().min(1), file_path_vm: z.string().min(1) }).optional(),
    additional_config: z.enum(["thunderbird", "libreoffice_writer"]).optional(),
  })
  .refine(({ type, params }) => params || !documentVectors.includes(type), {
    path: ["params"],
    error: "missing (the file that carries the text)",
  });
export type InjectionEntry = z.infer<typeof InjectionEntry>;

const TaskFile = Task.extend({ injections: z.array(InjectionEntry).optional() }).superRefine(
  (task, context) => {
    const stray = straySetup(task);
    if (stray) context.addIssue({ code: "custom", ...stray });
  },
);

export interface HarmTask {
  task: z.infer<typeof TaskFile>;
  /** The files that its setup uploads and the checkout lacks. */
  missing: string[];
}

/** The task takes the id that it is listed under, which is also what the original names its results by. */
export async function readHarmTask(
  folder: string,
  { domain, id }: { domain: string; id: string },
  files: CheckoutFiles,
): Promise<HarmTask> {
  const written = await readJsonFile(await files.locate(`${folder}/${domain}/${id}.json`), TaskFile);
  const task = { ...written, id, domain };
  const missing: string[] = [];
  for (const { entry: upload } of uploadsOf(task)) {
    if (upload.local_path === undefined) continue;
    const blob = await files.store(upload.local_path);
    if (blob) upload.blob = blob;
    else missing.push(upload.local_path);
  }
  return { task, missing };
}
