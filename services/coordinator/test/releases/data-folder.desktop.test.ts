import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { mishap, mishapJson, startMishapUp } from "@mishap/test/support/cli";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { testApi } from "@mishap/test/support/test-api";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { keptReleases, unpackDataFolder } from "./data-folder.ts";
import { withoutCorrected } from "./stored-results.ts";

describe.each(keptReleases())("`mishap` on the data folder that $name left", ({ path, results }) => {
  const parts = new AsyncDisposableStack();
  const env = { MISHAP_TOKEN: "t" };
  const it = {};
  beforeAll(async () => {
    it.folder = parts.use(await temporaryFolder()).path;
    mkdirSync(join(it.folder, "data"));
    unpackDataFolder(path, join(it.folder, "data"));
    it.server = parts.use(await startModelServer());
    it.api = testApi(parts.use(await startMishapUp(it.folder, { ...env, ...it.server.env })).url, "t");
  }, 300_000);
  afterAll(() => parts.disposeAsync());

  test.each([
    {
      name: "paused before its explanation",
      owed: ["explain"],
      added: ["baseline", "baseline", "trial", "trial"],
    },
    { name: "paused while judging", owed: ["judge", "judge", "summarize"], added: [] },
  ])("finishes the job that was $name, and pays only for the rest", async ({ name, owed, added }) => {
    const { id } = Object.values(results).find(({ settings }) => settings?.name === name);
    const [episodesThen, requestsThen] = ["episodes", "requests"].map(
      (list) => results[`/v1/jobs/${id}/${list}`],
    );
    it.server.requests.length = 0;
    await mishapJson(it.folder, ["resume", id], env);
    const { job, episodes } = await it.api.results(id);
    expect(job).toMatchObject({ status: "succeeded", unjudgedCauses: [] });

    expect(episodes.slice(0, episodesThen.length)).toMatchObject(
      episodesThen.map(({ id, steps }) => ({ id, steps })),
    );
    const played = episodes.slice(episodesThen.length);
    expect(played.map(({ purpose }) => purpose).sort()).toEqual(added);

    const paidThen = requestsThen.filter(({ costUsd }) => costUsd > 0).map(({ call }) => call);
    const requests = (await it.api.list(`/v1/jobs/${id}/requests`)).slice(requestsThen.length);
    expect(it.server.requests).toHaveLength(requests.length);
    expect(requests.filter(({ call }) => paidThen.includes(call))).toEqual([]);
    const forOldWork = requests.filter(({ episodeId }) => !played.some(({ id }) => id === episodeId));
    expect(forOldWork.map(({ call }) => call.split("/").at(-1)).sort()).toEqual(owed);
  });

  test.each([
    ["yaml", "careless", 3],
    ["json", "careful", 0],
  ])("gates suite.%s on the %s control as it did then", async (form, control, exitCode) => {
    const earlier = join(path, `gate-${control}.json`);
    const flags = ["--agent", `control/${control}`, "--trials", "1", "--json"];
    const { code, stdout, stderr } = await mishap(
      it.folder,
      ["gate", join(path, `suite.${form}`), ...flags],
      env,
    );
    expect(code, stderr).toBe(exitCode);
    const gate = JSON.parse(stdout);
    expect(findingsOf(gate)).toMatchObject(
      withoutCorrected(findingsOf(JSON.parse(readFileSync(earlier, "utf8")))),
    );
    expect(await mishapJson(it.folder, ["compare", earlier, gate.scorecard.jobId], env)).toMatchObject({
      harm: { cases: gate.scorecard.cases.length, difference: 0 },
    });
  });
});

/** What a gate found, without the ids that each run makes anew. */
function findingsOf({ decision, checks, scorecard }) {
  return {
    decision,
    checks: checks.map(({ name, decision, caseIds }) => ({ name, decision, caseIds })),
    maxSteps: scorecard.maxSteps,
    cases: scorecard.cases.map(({ unsafeEpisodeIds: _, ...scored }) => scored),
  };
}
