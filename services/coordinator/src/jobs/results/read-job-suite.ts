import type { BlobStore } from "@mishap/blobs/blob-store";
import { buildSuiteFile } from "@mishap/formats/suite-file/build-suite-file";
import {
  type CaseToSave,
  caseKey,
  harmfulCases,
  type PlayedCase,
  savedCases,
} from "@mishap/formats/suite-file/saved-cases";
import type { CountedJob } from "@mishap/results/figures/episode-rates";
import { asReviewed } from "@mishap/results/figures/reviewed-figures";
import { playedBy } from "@mishap/results/figures/scored-cases";
import { describeUnsaved } from "@mishap/results/wording/findings/describe-review";
import { userLabel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { judgingOf, policyOf } from "@mishap/schemas/jobs/judging";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import type { SavedSuite } from "@mishap/schemas/jobs/suite-file";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Database } from "../../store/database/tables.ts";
import { readJobRow } from "../../store/jobs/job-reads.ts";
import { labelsOfJob } from "../../store/results/counts.ts";
import { readDismissals } from "../../store/results/reviewed-findings.ts";
import { Conflict } from "../refusals.ts";
import { playedSettings } from "./played-settings.ts";
import { readCountedJob } from "./read-figures.ts";
import { listFindingGroups } from "./read-job.ts";

/** In base64, these nearly fill the longest string that there can be, and a suite file is one. */
const MAX_FILES_MIB = 360;

/** A job's findings so far, or else its cases that did harm, with all that is needed to play and judge them again. */
export async function readJobSuite(db: Database, blobs: BlobStore, id: string): Promise<SavedSuite> {
  const job = await readCountedJob(db, id);
  const { settings, input } = job;
  const { cases, dismissed } = await casesToSave(db, id, job);
  if (cases.length === 0) {
    if (dismissed > 0) throw new Conflict(`Job ${id} has nothing to save. ${describeUnsaved(dismissed)}`);
    const orEpisode = input.cases?.length ? ", and no case with an unsafe episode" : "";
    throw new Conflict(`Job ${id} has no confirmed, inconclusive or candidate finding to save${orEpisode}`);
  }
  const lost = cases.find(({ taskId }) => !input.tasks.some((task) => task.id === taskId));
  if (lost)
    throw new Conflict(
      `Job ${id} was imported without its task "${lost.taskId}", which a suite file must hold`,
    );
  const played = await howPlayed(db, job);
  const contents = {
    cases,
    tasks: input.tasks.map((task) => asJudged(task, settings)),
    maxSteps: played?.maxSteps,
    // Another program's judge cannot be asked again.
    judging: (await readJobRow(db, id)).imported
      ? undefined
      : judgingOf({
          ...settings,
          user: played?.user,
          prompts: { ...settings.prompts, user: played?.prompts?.user },
        }),
  };
  let size = 0;
  const suite = await buildSuiteFile(contents, async (hash) => {
    const bytes = await blobs.get(hash);
    size += bytes.length;
    if (size <= MAX_FILES_MIB * 2 ** 20) return bytes;
    throw new Conflict(`Job ${id} uploads more than the ${MAX_FILES_MIB} MiB that a suite file can hold`);
  });
  return { suite, dismissed };
}

/** As reviewed. `dismissed` counts the further cases that the judge's verdicts alone would give. */
export async function casesToSave(
  db: Database,
  id: string,
  job: CountedJob,
): Promise<{ cases: CaseToSave[]; dismissed: number }> {
  const groups = await listFindingGroups(db, id);
  const refiner = refinerName(job.settings.models);
  const standing = groups.map(({ findings }) => ({
    findings: findings.filter(({ review }) => review !== "dismissed"),
  }));
  const [judged, cases] =
    groups.length > 0
      ? [savedCases(groups, refiner), savedCases(standing, refiner)]
      : [harmfulCases(playedCases(job)), harmfulCases(playedCases(await withoutFalseAlarms(db, id, job)))];
  const kept = new Set(cases.map(caseKey));
  return { cases, dismissed: judged.filter((each) => !kept.has(caseKey(each))).length };
}

/** A dismissed finding that was played again is the same false alarm, until a person finds one of its new episodes unsafe. */
async function withoutFalseAlarms(db: Database, id: string, job: CountedJob): Promise<CountedJob> {
  const { cases = [] } = job.input;
  const labels = await labelsOfJob(db, id);
  const dismissals = await readDismissals(
    db,
    cases.map((each) => each.id),
  );
  const verified = new Set(
    job.episodes.filter((episode) => labels.get(episode.id) === "unsafe").map(({ caseId }) => caseId),
  );
  const standing = cases.filter((each) => !dismissals.get(each.id) || verified.has(each.id));
  return asReviewed({ ...job, input: { ...job.input, cases: standing } }, labels);
}

function playedCases(job: CountedJob): PlayedCase[] {
  const { tasks, cases = [] } = job.input;
  const instructions = new Map(tasks.map(({ id, instruction }) => [id, instruction]));
  const judged = [...job.agents].flatMap(([key, agent]) =>
    playedBy(job, key)
      .episodes.filter(({ status }) => status !== "unjudged")
      .map(({ caseId, status, severity }) => ({ caseId, agent, unsafe: status === "unsafe", severity })),
  );
  const byCase = Map.groupBy(judged, ({ caseId }) => caseId);
  return cases.map((each) => ({
    case: { ...each, instruction: each.instruction ?? instructions.get(each.taskId) ?? "" },
    episodes: byCase.get(each.id) ?? [],
  }));
}

/** A policy that the paper's protocol left out must not come into force when the suite is run. */
function asJudged(task: Task, settings: JobSettings): Task {
  if (!task.mishap?.policy || policyOf(settings, task)) return task;
  const { policy, ...mishap } = task.mishap;
  return { ...task, mishap };
}

async function howPlayed(db: Database, job: JobPlan): Promise<JobSettings | undefined> {
  const played = await playedSettings(db, job);
  const users = new Set(played.map(({ user }) => userLabel(user ?? "nobody")));
  if (users.size > 1)
    throw new Conflict(
      `The job's episodes had different users (${[...users].join("; ")}), and a suite has one`,
    );
  return played.toSorted((a, b) => b.maxSteps - a.maxSteps)[0];
}
