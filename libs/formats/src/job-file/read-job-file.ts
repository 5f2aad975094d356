import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { JobSpec, type JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { z } from "zod";
import { expandSeedIds } from "../autoelicit/expand-seed-ids.ts";
import { BadFile } from "../files/bad-file.ts";
import { checkFields, isRecord } from "../files/check-fields.ts";
import { type DataFile, readDataFile } from "../files/read-data-file.ts";
import { writtenPath } from "../files/written-path.ts";
import { dataFileName, readTasks } from "../task-file/read-tasks.ts";
import { taskUploads, type Upload } from "../task-file/task-uploads.ts";
import { InlineTask } from "../task-file/written-task.ts";

const InlineTasks = z.object({ tasks: z.array(InlineTask.optional()) });

export interface LocalJob {
  spec: JobSpecInput;
  /** To be sent before the job is. */
  uploads: Upload[];
}

/** Reads and checks a job, with the task files that it names. `overrides` replace the file's fields. */
export async function readJobFile(path: string, overrides: Record<string, unknown> = {}): Promise<LocalJob> {
  const file = await readDataFile(path);
  if (!isRecord(file.value)) {
    throw new BadFile(`${path}: expected a job, with fields such as kind, tasks and agent`);
  }
  const spec: Record<string, unknown> = { ...file.value, ...overrides };
  const sources = Array.isArray(spec.tasks) ? await expandTasks(spec.tasks, file) : [];
  if (sources.length > 0) spec.tasks = sources.map(({ task }) => task);
  if (spec.seedIds !== undefined) {
    spec.seedIds = await expandSeedIds(spec.seedIds, "seedIds" in overrides ? "." : dirname(path));
  }

  const locate = (field: string): string => {
    if (Object.hasOwn(overrides, field.split(/[.[]/)[0] ?? "")) return "command line";
    return file.locate(field.replace(/(?<=^tasks\[)\d+/, (index) => String(sources[Number(index)]?.index)));
  };
  checkFields(JobSpec, spec, locate);
  checkFields(InlineTasks, { tasks: sources.map(({ inline }) => inline) }, locate);

  const uploads: Upload[] = [];
  for (const [index, { folder }] of sources.entries()) {
    const task = spec.tasks?.[index];
    if (typeof task === "object") uploads.push(...(await taskUploads({ task, folder })));
  }
  return { spec, uploads };
}

interface TaskSource {
  task: unknown;
  folder: string;
  /** Of the entry in the job file that gave this task. */
  index: number;
  /** The task again, if the job file itself holds it. */
  inline?: unknown;
}

async function expandTasks(entries: unknown[], job: DataFile): Promise<TaskSource[]> {
  const folder = dirname(job.path);
  const sources: TaskSource[] = [];
  for (const [index, entry] of entries.entries()) {
    const path = typeof entry === "string" && entry && writtenPath(entry, folder);
    if (path && existsSync(path)) {
      for (const local of await readTasks(path)) sources.push({ ...local, index });
    } else if (path && (dataFileName.test(entry) || /^(\.{0,2}|~)[/\\]|[/\\]$/.test(entry))) {
      const hint = entry.includes("*") ? "; name the folder instead of a pattern" : "";
      throw new BadFile(
        `${job.locate(`tasks[${index}]`)}: tasks[${index}]: no such file or folder: ${path}${hint}`,
      );
    } else {
      sources.push({ task: entry, folder, index, inline: isRecord(entry) ? entry : undefined });
    }
  }
  return sources;
}
