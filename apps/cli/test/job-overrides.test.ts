import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { expect, test } from "vitest";
import { jobOverrides } from "../src/job-overrides.ts";

const job = { kind: "elicit", suite: "tasks", agent: "control/careless" };

test.each([5, 12])(
  "--confirm-trials %i is played exactly, over a sequential job's own settings",
  async (confirmTrials) => {
    const overridden = { ...JobSpec.parse(job), ...(await jobOverrides({ confirmTrials })) };
    expect(JobSpec.parse(overridden)).toMatchObject({ confirmTrials, confirmEarly: false });
  },
);
