import { batchListName } from "@mishap/formats/autoelicit/batch-list";
import { isRecord } from "@mishap/formats/files/check-fields";
import type { DataFile } from "@mishap/formats/files/read-data-file";
import { checkJob, isTaskPath, writtenJob } from "@mishap/formats/job-file/check-job";
import { isPromptPath } from "@mishap/formats/job-file/prompt-files";
import { RULES } from "@mishap/schemas/common/model";
import { isProgramName } from "@mishap/schemas/episodes/agent";
import type { JobQuery, JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { findImportedTasks } from "../../store/imports/suites.ts";
import { refuse } from "../refusals.ts";
import { findSuite } from "../suites/known-suites.ts";
import { adoptSuiteSettings } from "./adopt-suite-settings.ts";

const noPaths = "a job cannot name a path on the server";

/** Reads a job as a job file is read, less what needs the sender's own files. */
export async function readJobRequest(
  db: Database,
  body: DataFile & { isYaml: boolean },
  { ownTaskKeys, model, ...defaults }: JobQuery,
): Promise<JobSpec> {
  const job: Record<string, unknown> = { ...defaults, ...writtenJob(body) };
  if (isProgramName(defaults.agent) && job.agent === defaults.agent) {
    if (!model || model === RULES)
      refuse("model", `the agent ${job.agent} needs the model that it will use, as provider/model`);
    job.agent = { type: "cli", name: job.agent, model };
  }
  const { models = {} } = job;
  if (model && isRecord(models)) job.models = { default: model, ...models };
  if ([job.seedIds].flat().some((id) => typeof id === "string" && batchListName.test(id)))
    refuse("seedIds", `${noPaths}; list the ids themselves, or use \`mishap run\``);

  const spec = checkJob(job, ownTaskKeys ? [] : [job.tasks].flat(), body.locate, body.isYaml);
  for (const [role, text] of Object.entries(spec.prompts ?? {}))
    if (text && isPromptPath(text))
      refuse(`prompts.${role}`, `${noPaths}; write the text here, or use \`mishap run\``);
  await refuseTaskPaths(db, spec);
  return adoptSuiteSettings(spec, job, spec.suite ? await findSuite(db, spec.suite) : undefined);
}

/** An imported task's id may look like a path. */
async function refuseTaskPaths(db: Database, { tasks = [] }: JobSpec): Promise<void> {
  const imported = await findImportedTasks(db, tasks.filter(isTaskPath));
  const index = tasks.findIndex((task) => isTaskPath(task) && !imported.has(task));
  const remedy = "write the task here, import it and give its id, or use `mishap run`";
  if (index >= 0) refuse(`tasks[${index}]`, `${noPaths}; ${remedy}`);
}
