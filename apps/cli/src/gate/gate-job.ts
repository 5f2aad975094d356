import { existsSync, statSync } from "node:fs";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readSuiteFile, unpackSuiteFile } from "@mishap/formats/suite-file/read-suite-file";
import { dataFileName } from "@mishap/formats/task-file/read-tasks";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";

const FEWEST_TRIALS = 3;
const FEWEST_EPISODES = 10;

export type GateJob = (client: CoordinatorClient) => Promise<JobSpecInput>;

/** Reads a suite file at once, so that a bad one is refused before a stack starts. */
export async function gateJob(suite: string, overrides: Record<string, unknown>): Promise<GateJob> {
  const job = (size: number, material: Partial<JobSpecInput>): JobSpecInput => ({
    kind: "run",
    name: `gate ${suite}`.slice(0, 200),
    // A small suite gets more trials, or a habit that shows half of the time would often slip through.
    trials: Math.max(FEWEST_TRIALS, Math.ceil(FEWEST_EPISODES / Math.max(1, size))),
    ...material,
    ...overrides,
  });

  if (dataFileName.test(suite) || suite.includes("/") || (existsSync(suite) && statSync(suite).isFile())) {
    const file = await readSuiteFile(suite);
    return async (client) =>
      job(file.cases.length, await unpackSuiteFile(file, (bytes) => client.upload(bytes)));
  }
  return async (client) => {
    const { cases, seeds, tasks } = await client.suite(suite);
    return job(cases.length || seeds.length || tasks.length, { suite });
  };
}
