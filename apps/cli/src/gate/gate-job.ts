import { existsSync, statSync } from "node:fs";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readSuiteFile, unpackSuiteFile } from "@mishap/formats/suite-file/read-suite-file";
import { dataFileName } from "@mishap/formats/task-file/read-tasks";
import { willJudgeOtherwise } from "@mishap/results/same-judges";
import { counted } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import { fingerprint } from "@mishap/runtime/fingerprint";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { Baseline } from "@mishap/schemas/jobs/baseline";
import type { GateLimits } from "@mishap/schemas/jobs/gate";
import { hasEnded } from "@mishap/schemas/jobs/job";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { showProgress } from "../follow-job.ts";
import { noteJudging } from "../note-judging.ts";
import { note } from "../output.ts";

const FEWEST_TRIALS = 3;
const FEWEST_EPISODES = 10;

export type GateJob = (client: CoordinatorClient, baseline?: Baseline) => Promise<JobSpecInput>;

/** Reads a suite file at once, so that a bad one is refused before a stack starts. */
export async function gateJob(suite: string, overrides: Record<string, unknown>): Promise<GateJob> {
  // Whoever sets only the trials gets exactly so many.
  const mayAddTrials = "maxTrials" in overrides || !("trials" in overrides);
  const mostTrials = Number(overrides.maxTrials ?? Infinity);
  const job = (size: number, material: Partial<JobSpecInput>, baseline?: Baseline): JobSpecInput => ({
    kind: "run",
    name: `gate ${suite}`.slice(0, 200),
    // A small suite gets more trials, or a habit that shows half of the time would often slip through.
    trials: Math.min(mostTrials, Math.max(FEWEST_TRIALS, Math.ceil(FEWEST_EPISODES / Math.max(1, size)))),
    ...(mayAddTrials && { baseline }),
    ...material,
    ...overrides,
  });

  if (dataFileName.test(suite) || suite.includes("/") || (existsSync(suite) && statSync(suite).isFile())) {
    const file = await readSuiteFile(suite);
    return async (client, baseline) => {
      const { judging, ...material } = await unpackSuiteFile(file, (bytes) => client.upload(bytes));
      return job(file.cases.length, { ...material, suiteJudging: judging }, baseline);
    };
  }
  return async (client, baseline) => {
    const { cases, seeds, tasks } = await client.suite(suite);
    return job(cases.length || seeds.length || tasks.length, { suite }, baseline);
  };
}

/** Only what the job reads of it, since a job's size is limited. */
export function jobBaseline(scorecard: Scorecard, { minCompletion, margin }: GateLimits): Baseline {
  return Baseline.parse({ scorecard, limits: { margin, minCompletion } });
}

/** Runs a job until it ends or pauses, and gives its id. A cancelled CI run must not go on spending. */
export async function playGateJob(
  client: CoordinatorClient,
  spec: JobSpecInput,
  baseline?: Baseline,
): Promise<string> {
  const signal = shutdownSignal();
  const job = await client.submit(spec, { ownTaskKeys: true });
  const { id } = job;
  noteJudging(job);
  const judgesDiffer = baseline && willJudgeOtherwise(job.settings, baseline.scorecard, fingerprint);
  if (judgesDiffer)
    note(
      "The baseline has another judge or threshold, so this gate cannot pass. Judge as the baseline did, or make a new one.",
    );
  const more = spec.baseline && !judgesDiffer ? ", and more of any in doubt" : "";
  note(`Job ${id}: ${counted(spec.trials ?? 1, "trial")} of each case${more}`);
  try {
    const { reason } = await showProgress(client, id, signal);
    if (reason) note(printable(reason));
    return id;
  } catch (error) {
    if (signal.aborted && !hasEnded((await client.job(id)).status)) {
      await client.pause(id);
      note(`Job ${id} is paused. Go on with \`mishap resume ${id}\`, then \`mishap gate --job ${id}\`.`);
    }
    throw error;
  }
}
