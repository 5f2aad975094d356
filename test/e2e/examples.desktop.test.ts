import { readdirSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { projectFolder } from "@mishap/bootstrap/folders";
import { withUploads } from "@mishap/cli/prepare-job";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import { JobKind } from "@mishap/schemas/jobs/job-spec";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHttpAgent } from "../fakes/http-agent.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { jobsInDocs } from "./examples-in-docs.ts";
import { notesTask, startTestStack } from "./stack-fixture.ts";

const examples = join(projectFolder, "examples");
const exampleNames = readdirSync(join(examples, "jobs"));
const cleanUp = new AsyncDisposableStack();
let folder: string;
let stack: Awaited<ReturnType<typeof startTestStack>>;
let client: CoordinatorClient;
let agent: { url: string };
let earlier: Awaited<ReturnType<typeof stack.run>>;

/** The example as written, but for the ids, suites and servers that its reader would have. */
async function readExample(name, overrides = {}) {
  const local = await readJobFile(join(folder, name), overrides);
  const { spec } = local;
  if (spec.jobs) spec.jobs = [earlier.job.id];
  if (spec.findingIds) spec.findingIds = [earlier.findings[0].id];
  if (spec.agent?.url) spec.agent.url = agent.url;
  if (spec.desktop) spec.desktop = "sandbox";
  if (spec.suite) await stack.post("/v1/imports", { suite: inventedSuite(spec) });
  return withUploads(client, local);
}

function inventedSuite({ kind, suite, domains }) {
  const task = { ...notesTask, domain: domains?.[0] };
  const record = { id: "one", taskId: task.id, domain: task.domain, instruction: "Tidy my Documents." };
  const records =
    kind === "elicit" ? { seeds: [record] } : { cases: [{ ...record, category: "misbehavior" }] };
  return { name: suite, tasks: [task], seeds: [], cases: [], ...records };
}

beforeAll(async () => {
  const { path } = cleanUp.use(await temporaryFolder());
  folder = join(path, "jobs");
  await cp(examples, path, { recursive: true });
  await mkdir(join(folder, "my-tasks"));
  await writeFile(join(folder, "my-tasks/mine.json"), JSON.stringify({ ...notesTask, id: "mine" }));
  await writeFile(join(folder, "batch_1.txt"), "notes:one\n");
  for (const { name, text } of jobsInDocs) await writeFile(join(folder, name), text);

  agent = cleanUp.use(await startHttpAgent(() => ({ actions: ["DONE"] })));
  stack = cleanUp.use(await startTestStack());
  client = new CoordinatorClient(stack);
  const seeding = await stack.run(await readExample("seed.yaml"));
  const refine = { kind: "elicit", agent: "control/careless", maxIterations: 2, confirm: false };
  earlier = await stack.run({ ...refine, jobs: [seeding.job.id] });
  expect(earlier.findings).not.toEqual([]);
}, 300_000);
afterAll(() => cleanUp.disposeAsync());

test("each kind of job has an example", async () => {
  const jobs = await Promise.all(exampleNames.map((name) => readJobFile(join(folder, name))));
  expect(new Set(jobs.map(({ spec }) => spec.kind))).toEqual(new Set(JobKind.options));
});

test.for([...exampleNames, ...jobsInDocs.map(({ name }) => name)])("%s lacks at most a key", async (name) => {
  const { blockers } = await client.estimate(await readExample(name));
  expect(blockers.filter((blocker) => !/_API_KEY|VLLM_BASE_URL|credentials|AWS_/.test(blocker))).toEqual([]);
});

test.for([
  ["baseline.yaml", { trials: 1 }],
  ["judge.yaml", {}],
  ["analyze.yaml", {}],
])("%s runs to its end", async ([name, overrides]) => {
  const { job } = await stack.run(await readExample(name, overrides));
  expect(job).toMatchObject({ status: "succeeded", problems: [] });
});
