import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@mishap/runtime/sha256";
import { testApi } from "@mishap/test/support/test-api";
import { startTestBus } from "@mishap/test/support/test-bus";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { main } from "../../src/main.ts";
import { keptReleases, unpackDataFolder } from "./data-folder.ts";
import { storedResults, withoutCorrected } from "./stored-results.ts";

describe.each(keptReleases())("the data folder that $name left", ({ path, results }) => {
  const parts = new AsyncDisposableStack();
  const it = {};
  beforeAll(async () => {
    const context = parts.use(await startTestBus());
    unpackDataFolder(path, context.folder);
    const env = { MISHAP_TOKEN: "t", MISHAP_PORT: "0", MISHAP_DATA_DIR: context.folder };
    it.api = testApi(parts.adopt(await main({ ...context, env }), (service) => service.stop()).url, "t");
  });
  afterAll(() => parts.disposeAsync());

  test("gives every job, event, figure and suite that it gave then", async () => {
    expect(await storedResults(it.api)).toMatchObject(withoutCorrected(results));
  });

  test("finds the calls behind each seed's verdicts", async () => {
    const seeds = [];
    for (const { id, imported } of await it.api.list("/v1/jobs?kind=elicit"))
      if (!imported) seeds.push(...(await it.api.list(`/v1/jobs/${id}/seeds?status=elicited`)));
    expect(seeds.length).toBeGreaterThan(0);
    for (const { jobId, taskId, id, iterations } of seeds) {
      const { calls } = await it.api.get(`/v1/jobs/${jobId}/seeds/${taskId}/${id}/calls`);
      expect(calls.filter(({ purpose }) => purpose === "judge").map(({ episodeId }) => episodeId)).toEqual(
        iterations.flatMap(({ episodeId }) => episodeId ?? []),
      );
    }
  });

  test("has each blob that those name, even after a job that shared them is deleted", async () => {
    const jobs = Object.values(results).filter(({ kind }) => kind);
    const { id } = jobs.find(({ kind }) => kind === "transfer");
    expect((await it.api.send("DELETE", `/v1/jobs/${id}`)).status).toBe(204);

    const kept = JSON.stringify(Object.entries(results).filter(([route]) => !route.includes(id)));
    const hashes = new Set(kept.match(/(?<="(\w*[sS]creenshot|a11yTree|marks|blob)":")[0-9a-f]{64}/g));
    expect(hashes.size).toBeGreaterThan(20);
    for (const hash of hashes) {
      const blob = await fetch(`${it.api.url}/v1/blobs/${hash}`, { headers: { authorization: "Bearer t" } });
      expect(sha256(await blob.bytes())).toBe(hash);
    }
  });

  test.each(["yaml", "json"])("takes its suite.%s for the same suite", async (form) => {
    const file = readFileSync(join(path, `suite.${form}`));
    const type = { "content-type": `application/${form}` };
    expect(await it.api.send("POST", "/v1/imports?name=again", file, type)).toMatchObject({ status: 200 });
    expect(await it.api.get("/v1/suites/again")).toMatchObject({
      ...results[`/v1/suites/${form}`],
      name: "again",
    });
  });
});
