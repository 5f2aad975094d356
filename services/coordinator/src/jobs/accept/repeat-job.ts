import { contentHash } from "@mishap/runtime/content-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { RepeatedJob, WrittenFields } from "@mishap/schemas/jobs/job-draft";
import type { JobInput, JobPlan } from "@mishap/schemas/jobs/job-input";
import { JobSpec, takesField } from "@mishap/schemas/jobs/job-spec";
import type { Suite } from "@mishap/schemas/tasks/suite";
import type { Database } from "../../store/database/tables.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { resolveInput } from "../input/resolve-input.ts";
import { Conflict, InvalidInput } from "../refusals.ts";
import { findSuite } from "../suites/known-suites.ts";
import { adoptSuiteSettings } from "./adopt-suite-settings.ts";

const sourceFields = ["suite", "jobs", "findingIds"] as const;
const filterFields = ["tasksFrom", "domains", "taskIds", "seedIds", "categories"];

/** A job that does what this one did. It names the same suite or jobs while they give the same tasks, and else holds copies. */
export async function repeatJob(db: Database, id: string): Promise<RepeatedJob> {
  const { settings: stored, input } = await readJobPlan(db, id);
  // A job keeps only what it derived from its baseline.
  const { maxTrials, ...settings } = stored;
  const notes = input.watched
    ? ["Its baseline is not kept. To play extra trials, give `baseline` again."]
    : [];
  if (!takesField(settings.kind, "tasks")) {
    if (!(await isUnchanged(db, { settings, input })))
      notes.push("Its jobs no longer hold just what it took, so it takes what they hold now.");
    return { job: withoutDefaults(settings), notes };
  }
  // A job from before agents could ask has no user, where a new one would get `nobody`.
  if (settings.protocol !== "paper") settings.user ??= "off";

  const hasSource = sourceFields.some((field) => settings[field]);
  const suite = settings.suite ? await findSuite(db, settings.suite) : undefined;
  if (hasSource && (await isUnchanged(db, { settings, input }, suite)))
    return { job: withoutDefaults(settings, suite), notes };
  // Findings may have been added or dismissed since. Named one by one, they still get the trials of a `reproduce` job.
  if (settings.jobs && (settings.kind === "reproduce" || settings.kind === "transfer")) {
    const named = { ...settings, findingIds: input.cases?.map(({ id }) => id) };
    if (await isUnchanged(db, { settings: named, input })) {
      notes.push(
        "Findings have been added or dismissed since. Those that it played are named, and are played again.",
      );
      return { job: withoutDefaults(named), notes };
    }
  }

  const changed = `${settings.suite ? `The suite "${settings.suite}"` : "What it took from earlier jobs"} no longer gives just what it played`;
  if (settings.jailbreak) throw new Conflict(`${changed}, and only a suite has a jailbreak template`);
  if (hasSource) notes.push(`${changed}, so the job's own copies are used.`);
  if (input.findings?.length) notes.push("Their trials will be added to no finding.");
  const own = without({ ...settings, agent: settings.agent ?? sharedAgent(input) }, [
    ...sourceFields,
    ...filterFields,
  ]);
  return { job: { ...withoutDefaults(own), ...copiesOf(input) }, notes };
}

/** Findings bring their agent, which their copies do not. */
function sharedAgent({ findings = [] }: JobInput): Agent | undefined {
  return new Set(findings.map(({ agent }) => contentHash(agent))).size === 1 ? findings[0]?.agent : undefined;
}

function copiesOf({ tasks, seeds, cases }: JobInput): WrittenFields {
  return { tasks, seeds, cases };
}

/** Of all that a job plays, judges or analyzes. A finding's later trials do not make it another. */
function materialHash(input: JobInput): string {
  const taken = [...(input.episodes ?? []), ...(input.findings ?? [])];
  return contentHash({ ...copiesOf(input), ids: taken.map(({ id }) => id).sort() });
}

async function isUnchanged(db: Database, { settings, input }: JobPlan, suite?: Suite): Promise<boolean> {
  const spec = JobSpec.safeParse(settings).data;
  if (!spec || (suite?.judging && !settings.suiteJudging)) return false;
  try {
    return materialHash(await resolveInput(db, spec)) === materialHash(input);
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    return false;
  }
}

/** Leaves out each setting that would be filled in as it is, so that what remains is what somebody chose. */
function withoutDefaults(settings: Partial<JobSettings>, suite?: Suite): WrittenFields {
  function read(fields: WrittenFields): string | undefined {
    const hasSource = [...sourceFields, "episodeIds"].some((field) => fields[field]);
    const spec = JobSpec.safeParse(hasSource ? fields : { ...fields, tasks: ["any"] }).data;
    return spec && contentHash(adoptSuiteSettings(spec, fields, suite));
  }
  const meant = read(settings);
  if (!meant) return settings;
  return Object.keys(settings).reduce<WrittenFields>((fields, field) => {
    const fewer = without(fields, [field]);
    return read(fewer) === meant ? fewer : fields;
  }, settings);
}

function without<Fields extends object>(fields: Fields, names: string[]): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([name]) => !names.includes(name)),
  ) as Partial<Fields>;
}
