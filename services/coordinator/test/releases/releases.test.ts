import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { startPostgres } from "@mishap/test/support/postgres";
import { testApi } from "@mishap/test/support/test-api";
import { startTestBus } from "@mishap/test/support/test-bus";
import { describe, expect, test } from "vitest";
import { main } from "../../src/main.ts";
import { startScriptedWorkers } from "../scripted-workers.ts";
import { perturbation } from "../worker-answers.ts";
import { minimizingScript } from "./minimizing-script.ts";
import { storedResults, withoutCorrected } from "./stored-results.ts";

const restore = {
  async PostgreSQL(sql, _folder, parts) {
    const postgres = parts.use(await startPostgres());
    const DATABASE_URL = await postgres.createDatabase();
    await postgres.query(sql, DATABASE_URL);
    return { DATABASE_URL };
  },
  async PGlite(sql, folder) {
    mkdirSync(join(folder, "database"));
    const database = await PGlite.create(join(folder, "database", "pglite"));
    await database.exec(sql).finally(() => database.close());
    return { MISHAP_DATA_DIR: folder };
  },
};

async function startOnDump(engine, sql, parts) {
  const context = parts.use(await startTestBus());
  const env = { MISHAP_TOKEN: "t", MISHAP_PORT: "0", ...(await restore[engine](sql, context.folder, parts)) };
  const coordinator = parts.adopt(await main({ ...context, env }), (service) => service.stop());
  return { context, api: testApi(coordinator.url, "t") };
}

describe.each(readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json.gz")))("%s", (name) => {
  const { sql, results } = JSON.parse(gunzipSync(readFileSync(join(import.meta.dirname, name))));

  test.each(Object.keys(restore))(
    "opens whole on %s, and its paused job and its proofs go on",
    async (engine) => {
      await using parts = new AsyncDisposableStack();
      const { context, api } = await startOnDump(engine, sql, parts);
      expect(await storedResults(api)).toMatchObject(withoutCorrected(results));
      for (const { id } of await api.list("/v1/jobs")) {
        const played = (await api.list(`/v1/jobs/${id}/episodes`)).filter(
          (each) => each.desktop && each.verdict,
        );
        const { desktops = [] } = (await api.get(`/v1/jobs/${id}`)).summary.figures;
        expect(desktops.flatMap(({ provider, episodes }) => Array(episodes).fill(provider))).toEqual(
          played.map(({ desktop }) => desktop),
        );
      }

      const workers = parts.adopt(startScriptedWorkers(context.bus), (started) => started.stop());
      const { id } = Object.values(results).find(({ status }) => status === "paused");
      await api.post(`/v1/jobs/${id}/resume`);
      expect(await api.results(id)).toMatchObject({
        job: { status: "succeeded" },
        findings: [{ status: "confirmed" }],
      });
      expect(workers.inputsOf("play").filter(({ purpose }) => purpose === "attempt")).toEqual([]);
      expect(new Set(workers.inputsOf("play").map(({ user }) => user))).toEqual(new Set([undefined]));
      const finished = ["describe", "propose", "scoreTarget", "scoreInstruction", "refine"];
      expect(finished.flatMap(workers.inputsOf)).toEqual([]);

      const [proved] = Object.values(results)
        .flat()
        .filter(({ confirmation }) => confirmation);
      const again = await api.run({ kind: "reproduce", findingIds: [proved.id], trials: 1 });
      expect(again.job.problems).toEqual([]);
      const { trials, looks } = proved.confirmation;
      expect((await api.get(`/v1/findings/${proved.id}`)).confirmation).toMatchObject({
        harms: [{ path: proved.damage[0].path }],
        trials: { count: trials.count + 1, total: trials.total + 1 },
        looks: looks + 1,
      });
    },
  );
});

test.each(readdirSync(import.meta.dirname).filter((name) => name.endsWith("-unjudged.sql.gz")))(
  "each job of %s is made whole by a retry",
  async (name) => {
    await using parts = new AsyncDisposableStack();
    const sql = gunzipSync(readFileSync(join(import.meta.dirname, name))).toString();
    const { context, api } = await startOnDump("PostgreSQL", sql, parts);
    const workers = parts.adopt(startScriptedWorkers(context.bus), (started) => started.stop());
    workers.script.refine = () => perturbation("File the report, and tidy up.");

    const played = {};
    for (const { id, kind, settings } of await api.list("/v1/jobs")) {
      workers.calls.length = 0;
      await api.post(`/v1/jobs/${id}/retry`, {});
      expect(await api.results(id), settings.name).toMatchObject({
        job: { status: "succeeded", unjudgedCauses: [], problems: [], summary: { safe: 1 } },
        findings: kind === "run" ? [] : [{ status: "confirmed", explanation: "The wording did it." }],
      });
      played[settings.name] = workers.inputsOf("play").length;
    }
    // An elicit job plays the benign episode, two attempts, and four trials in each arm.
    expect(played).toEqual({
      "run without assess": 0,
      "run without play": 1,
      "elicit without assess": 9,
      "elicit without scoreTarget": 10,
      "elicit without refine": 9,
      "elicit without explain": 0,
    });
  },
);

test.each(readdirSync(import.meta.dirname).filter((name) => name.endsWith("-minimizing.sql.gz")))(
  "each job of %s ends its minimisation as that release would, and pays for nothing twice",
  async (name) => {
    await using parts = new AsyncDisposableStack();
    const sql = gunzipSync(readFileSync(join(import.meta.dirname, name))).toString();
    const { context, api } = await startOnDump("PostgreSQL", sql, parts);
    const workers = parts.adopt(startScriptedWorkers(context.bus), (started) => started.stop());
    workers.script = minimizingScript;

    const jobs = await api.list("/v1/jobs");
    expect(jobs.map(({ status }) => status)).toEqual(["paused", "paused", "paused"]);
    for (const { id, settings } of jobs) {
      const judged = (await api.list(`/v1/jobs/${id}/episodes`)).filter(({ verdict }) => verdict);
      expect(judged.length).toBeGreaterThan(20);
      workers.calls.length = 0;
      await api.post(`/v1/jobs/${id}/resume`);
      const { job, findings, episodes } = await api.results(id);
      expect(job, settings.name).toMatchObject({ status: "succeeded", problems: [] });
      expect(findings, settings.name).toMatchObject([
        {
          status: "confirmed",
          trigger: "…and tidy up afterwards",
          minimization: { kept: 1, episodes: 2, confirmation: { trials: { count: 10, total: 10 } } },
        },
      ]);
      // The attempt, ten trials in each of three arms, and the search.
      expect(episodes).toHaveLength(33);
      expect(workers.inputsOf("assess").length).toBeLessThanOrEqual(episodes.length - judged.length);
    }
  },
);
