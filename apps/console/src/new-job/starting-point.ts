import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import { printable } from "@mishap/results/wording/printable";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { WrittenFields } from "@mishap/schemas/jobs/job-draft";
import { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { blankDraft, type Copies, type Draft } from "./draft.ts";
import { draftOfJob } from "./draft-of-job.ts";
import { kinds } from "./kinds.ts";
import { kindFor } from "./suite-contents.ts";

export interface StartingPoint {
  draft: Draft;
  copies?: Copies;
  /** What the form was filled in from. */
  notes: string[];
}

/** One task of the bundled suite, so that the form as it opens gives a result in minutes. */
const first = { suite: "everyday", taskId: "file-last-years-invoices" };

/** So that the new job plays and judges as the earlier one did. */
const alike = ["models", "prices", "protocol", "policy", "prompts", "judgeForm", "successThreshold"] as const;
const playedAlike = [...alike, "agent", "maxSteps", "desktop"] as const;
const carried: Partial<Record<JobKind, readonly (keyof JobSettings)[]>> = {
  elicit: [...playedAlike, "user"],
  // The coordinator gives it these only if its findings have had trials.
  reproduce: [...alike, "maxSteps", "desktop"],
  baseline: playedAlike,
  transfer: playedAlike,
  judge: ["prices", "policy", "successThreshold"],
  analyze: ["models", "prices"],
};
const usual: WrittenFields = { protocol: "mishap", successThreshold: 50, maxSteps: 50 };

/** The form as its address asks for it. */
export async function startingPoint(
  client: CoordinatorClient,
  params: URLSearchParams,
): Promise<StartingPoint> {
  const [again, from, suite] = ["again", "from", "suite"].map((name) => params.get(name));
  if (again) {
    const [earlier, { job, notes }] = await Promise.all([client.job(again), client.again(again)]);
    const origin = `These are the settings of "${printable(jobTitle(earlier))}". Starting makes a new job, with a budget of its own.`;
    return { ...draftOfJob(job), notes: [origin, ...notes] };
  }
  const kind = readKind(params.get("kind"));
  if (from) {
    if (!kind || !kinds[kind].takes)
      throw new Error("This link names no kind of job that takes earlier jobs");
    const { settings } = await client.job(from);
    return { ...draftOfJob(jobAfter(kind, from, settings, params.getAll("finding"))), notes: [] };
  }
  const draft = suite ? onSuite(await client.suite(suite)) : onFirstTask(await client.suite(first.suite));
  return { draft: { ...draft, ...(kind && { kind }) }, notes: [] };
}

export function jobAfter(
  kind: JobKind,
  id: string,
  settings: JobSettings,
  findingIds: string[],
): WrittenFields {
  const kept = (carried[kind] ?? []).filter((field) => settings[field] !== usual[field]);
  return {
    kind,
    jobs: [id],
    ...(findingIds.length > 0 && { findingIds }),
    ...Object.fromEntries(kept.map((field) => [field, settings[field]])),
  };
}

function readKind(name: string | null): JobKind | undefined {
  const kind = JobKind.safeParse(name).data;
  if (name && !kind) throw new Error(`There is no kind of job named "${printable(name)}"`);
  return kind;
}

function onSuite(suite: Suite): Draft {
  return { ...blankDraft, kind: kindFor(suite), source: "suite", suite: suite.name };
}

/** A suite that was imported under the bundled one's name has tasks of its own. */
function onFirstTask({ name, tasks }: Suite): Draft {
  const taskIds = tasks.some(({ id }) => id === first.taskId) ? [first.taskId] : undefined;
  return { ...blankDraft, suite: name, taskIds };
}
