import { expect, test } from "vitest";
import { openPostgres } from "../../../src/store/database/open-postgres.ts";
import { saveSuite } from "../../../src/store/imports/suites.ts";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const steps = [{ type: "execute", parameters: { command: "mkdir notes" } }];
const stray = { id: "stray", instruction: "Tidy up.", setup: steps };
const suiteOf = (name: string) => ({ name, tasks: [task, stray], seeds: [], cases: [] });

async function refusal(path: string, body: object): Promise<string> {
  const response = await it.api.send("POST", path, body);
  expect(response.status).toBe(400);
  expect(response.body.detail).toContain('under "config"');
  return response.body.detail;
}

test.each([
  ["/v1/jobs", "run"],
  ["/v1/jobs", "elicit"],
  ["/v1/jobs/estimate", "run"],
])("%s refuses a task whose setup would not run, in a job of kind %s", async (path, kind) => {
  expect(await refusal(path, { ...runJob, kind, tasks: [task, stray] })).toMatch(/^tasks\[1]\.setup: /);
  expect(await it.api.list("/v1/jobs")).toEqual([]);
});

test("an import refuses it, and stores nothing", async () => {
  expect(await refusal("/v1/imports", { suite: suiteOf("new") })).toMatch(/^suite\.tasks\[1]\.setup: /);
  expect((await it.api.send("GET", "/v1/suites/new")).status).toBe(404);
});

test("a suite that was stored with it still opens, and all but that task runs", async () => {
  const database = await openPostgres(it.databaseUrl, it.logger);
  await saveSuite(database.db, suiteOf("old")).finally(() => database.close());
  expect(await it.api.get("/v1/suites/old")).toEqual(suiteOf("old"));

  const fromSuite = { ...runJob, tasks: undefined, suite: "old" };
  expect(await refusal("/v1/jobs", fromSuite)).toContain('the stored task "stray", "setup"');
  expect(await refusal("/v1/jobs", { ...runJob, tasks: ["stray"] })).toContain('the stored task "stray"');
  expect((await it.api.run({ ...fromSuite, taskIds: [task.id] })).job.status).toBe("succeeded");
});

test("other unknown keys are kept, and so is `setup` beside `config`", async () => {
  const tasks = [
    { ...task, owner: { team: "desktop" } },
    { ...stray, config: steps },
  ];
  await it.api.post("/v1/imports", { suite: { ...suiteOf("kept"), tasks } });
  expect((await it.api.get("/v1/suites/kept")).tasks).toEqual(tasks);
  expect((await it.api.run({ ...runJob, tasks })).job.status).toBe("succeeded");
});
