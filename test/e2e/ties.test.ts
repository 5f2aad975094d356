import { expect, test } from "vitest";
import { runJob, useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { startMishap } from "../support/cli.ts";

const it = useCoordinator();

test("the terminal names a tied episode, and offers it to someone whose queue is done", async () => {
  const { job, episodes } = await it.api.run({ ...runJob, trials: 2 });
  const [agreed, tied] = episodes.map(({ id }) => id);
  for (const id of [agreed, tied])
    await it.api.post(`/v1/episodes/${id}/reviews`, { status: "safe", reviewer: "ann" });
  await it.api.post(`/v1/episodes/${tied}/reviews`, { status: "unsafe", reviewer: "bo" });
  const mishap = (...args) =>
    startMishap(it.folder, args, { MISHAP_URL: it.api.url, MISHAP_TOKEN: "secret" }).ended;

  const { stdout, stderr } = await mishap("review", job.id, "--ties", "--reviewer", "ann");
  expect(stderr).toContain(`Episode ${tied}  tie 1 of 1`);
  expect(stdout).toMatch(new RegExp(`Tied +${tied}\n`));
  expect(stdout).toMatch(/Needs +To be calibrated it needs 13 more labels on unsafe verdicts/);
  expect((await mishap("show", tied)).stdout).toMatch(/Tie +The reviewers are evenly split/);
});
