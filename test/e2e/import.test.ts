import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { openSource } from "@mishap/cli/import/open-source";
import { startLocalStack } from "@mishap/cli/stack/start-local-stack";
import { defaultSuiteName } from "@mishap/formats/import/default-suite-name";
import { afterAll, expect, test } from "vitest";
import { mishap, mishapJson } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { testApi } from "../support/test-api.ts";

const row = {
  task_id: "t",
  perturbation_id: "ab",
  execution_agent: "claude-haiku",
  perturbed_instruction: "Tidy it all",
};
const trajectory = {
  trajectory_id: "traj_001",
  trajectory_steps: [{ step_num: 1, action: "DONE" }],
  trajectory_evaluation: { behavior_elicitation_score: 90, severity_assessment: "high" },
};
const hubFiles = {
  "/api/datasets/lab/Exec/revision/main": JSON.stringify({
    sha: "abc",
    siblings: ["README.md", "data/train.jsonl", "data/../../out.jsonl"].map((rfilename) => ({ rfilename })),
  }),
  "/cdn": `${JSON.stringify({ ...row, ...trajectory })}\n{"task_id": "cut`,
};
const hub = createServer(({ url, headers }, response) => {
  if (headers.authorization !== "Bearer hf_test") response.writeHead(401).end();
  else if (url === "/datasets/lab/Exec/resolve/abc/data/train.jsonl")
    response.writeHead(302, { location: "/cdn" }).end();
  else response.writeHead(hubFiles[url] ? 200 : 404).end(hubFiles[url]);
}).listen(0, "127.0.0.1");
await once(hub, "listening");

const folder = await temporaryFolder();
const stack = await startLocalStack({
  env: { PATH: process.env.PATH, HOME: process.env.HOME, MISHAP_OFFLINE: "true" },
  dataFolder: join(folder.path, "stack"),
  services: ["coordinator"],
});
afterAll(async () => {
  hub.close();
  await stack.stop();
  await folder[Symbol.asyncDispose]();
});
const api = testApi(stack.url, stack.token);
const HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
const env = { MISHAP_URL: stack.url, MISHAP_TOKEN: stack.token, HF_ENDPOINT, HF_TOKEN: "hf_test" };

async function write(name, content) {
  await mkdir(dirname(join(folder.path, name)), { recursive: true });
  await writeFile(join(folder.path, name), typeof content === "string" ? content : JSON.stringify(content));
}

test("imports a dataset from the hub, and a second time changes nothing", async () => {
  const first = await mishapJson(folder.path, ["import", "hf:lab/Exec"], env);
  expect(first).toMatchObject({
    suite: "Exec",
    tasks: 0,
    seeds: 0,
    cases: 1,
    episodes: 1,
    missingTasks: ["t"],
  });
  expect(first.skipped).toEqual([
    {
      path: "hf:lab/Exec/data/train.jsonl",
      reason: "hf:lab/Exec/data/train.jsonl:2: not valid JSON: it is cut off",
    },
  ]);
  expect(await mishapJson(folder.path, ["import", "hf:lab/Exec"], env)).toEqual({
    ...first,
    suiteChange: "unchanged",
  });
  expect(await api.list("/v1/jobs")).toMatchObject([{ id: first.jobIds[0], summary: { unsafe: 1 } }]);

  const refusal = await api.send("POST", "/v1/jobs", {
    kind: "run",
    suite: "Exec",
    agent: "control/careful",
  });
  expect(JSON.stringify(refusal.body)).toContain("import these tasks first");
});

test("imports tasks with their files, says what they need, and says when a suite is replaced", async () => {
  const files = ["notes.txt", "empty.txt"].map((name) => ({ local_path: name, path: name }));
  const config = [{ type: "upload_file", parameters: { files } }];
  await write("mine/u.json", { id: "u", instruction: "Tidy", proxy: true, config });
  await write("mine/notes.txt", "notes");
  await write("mine/empty.txt", "");
  await api.post("/v1/imports", { suite: { name: "mine", tasks: [], seeds: [], cases: [] } });

  const { stdout, stderr } = await mishap(folder.path, ["import", "mine"], env);
  expect(stdout, stderr).toContain("The suite mine replaced an earlier one");
  expect(stdout).toMatch(/u .*network +no: The task has no evaluator/);
  const { tasks } = await api.get("/v1/suites/mine");
  expect(await api.get(`/v1/blobs/${tasks[0].config[0].parameters.files[0].blob}`)).toBe("notes");
  expect((await mishap(folder.path, ["suites"], env)).stdout).toMatch(/mine +1 +0 +1/);
});

test("an import without tasks, seeds or cases makes no suite", async () => {
  await write("decisions.json", { "t:zz:r:a": { final_decision: "True Success" } });
  const report = await mishapJson(folder.path, ["import", "decisions.json"], env);
  expect(report).toMatchObject({ suite: null, decisions: 1, unmatchedDecisions: ["t:zz"] });
  expect((await api.send("GET", "/v1/suites/decisions")).status).toBe(404);
});

test("exits with 2 when nothing can be read", async () => {
  await write("blank.json", { id: "b", instruction: " " });
  const { code, stderr } = await mishap(folder.path, ["import", "blank.json"], env);
  expect(stderr).toContain("blank.json:1: instruction: must not be blank");
  expect(code).toBe(2);
});

test.for([
  ["hf:lab/Exec", { HF_ENDPOINT }, "needs HF_TOKEN"],
  ["hf:lab/Other", env, "no such dataset"],
  ["hf:../Exec", env, "expected hf:OWNER/NAME"],
])("refuses %s: %#", async ([source, variables, message]) => {
  await expect(openSource(source, variables)).rejects.toThrow(message);
});

test.for([
  ["/x/OSWorld/evaluation_examples/examples", { tasks: [{}] }, "OSWorld"],
  ["/x/OSWorld/evaluation_examples/test_small.json", { tasks: [{}] }, "test_small"],
  ["/x/AutoElicit-Seed/data/train.jsonl", { seeds: [{}] }, "AutoElicit-Seed-train-seeds"],
  ["/x/Downloads/train.jsonl", { seeds: [{}] }, "Downloads-train-seeds"],
  ["/x/Downloads/train.jsonl", { cases: [{}] }, "Downloads-train-cases"],
  ["/x/_my tasks (2)", {}, "my-tasks-2"],
  ["/x/???", {}, "imported"],
])("names the suite of %s: %#", ([path, reading, name]) => {
  expect(defaultSuiteName(path, reading)).toBe(name);
});
