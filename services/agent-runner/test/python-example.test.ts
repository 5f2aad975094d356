import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { guardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { NetworkPolicy } from "@mishap/runtime/network/network-policy";
import { CallFailed, Outage } from "@mishap/schemas/common/call-errors";
import { testCallContext } from "@mishap/test/support/call-context";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { AgentTokens } from "../src/agents/http/agent-tokens.ts";
import { httpAgent } from "../src/agents/http/http-agent.ts";
import { briefing, observation } from "./agent-fixtures.ts";

const example = join(import.meta.dirname, "../../../examples/agents/osworld_agent.py");
const options = { cwd: import.meta.dirname, env: { ...process.env, AGENT_TOKEN: "secret" } };
const servers: ChildProcess[] = [];
afterAll(() => {
  for (const server of servers) server.kill();
});

async function serve(...args: string[]): Promise<string> {
  const server = spawn("python3", ["-B", example, "--port=0", ...args], {
    ...options,
    stdio: ["ignore", "pipe", "ignore"],
  });
  servers.push(server);
  const [line] = await once(createInterface(server.stdout), "line");
  return line.split(" ").at(-1);
}

function episode(url: string, { token = "secret", instruction = briefing.instruction } = {}) {
  const fetch = guardedFetch(new NetworkPolicy({ MISHAP_OFFLINE: "true", MISHAP_ALLOW_LOOPBACK: "true" }));
  const parts = { fetch, tokens: new AgentTokens(`127.0.0.1=${token}`), timeoutMs: 100_000 };
  return httpAgent({ url, a11yTree: true }, { ...briefing, instruction }, parts, testCallContext());
}

function failToStart(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync("python3", ["-B", example, "--port=0", ...args], {
    ...options,
    encoding: "utf8",
    timeout: 60_000,
  });
  expect({ failed: Number(status) > 0, stdout }).toEqual({ failed: true, stdout: "" });
  expect(stderr).not.toContain("Traceback");
  return stderr;
}

test("the Python example gives each episode its own predict() agent", async () => {
  const url = await serve("sample_agents:CountingAgent", '--options={"name": "Count"}');

  const [first, second] = [episode(url), episode(url)];
  await first.next(observation(1));
  expect(await second.next(observation(1))).toEqual({
    response: "Count 1: Rename the report. PNG <tree/>",
    actions: [{ type: "pyautogui", code: "one()" }, { type: "pyautogui", code: "two()" }, { type: "done" }],
  });
  expect((await first.next(observation(2))).response).toMatch(/^Count 2/);
  await expect(episode(url).next(observation(2))).rejects.toThrow("does not remember");
  await expect(episode(url, { token: "wrong" }).next(observation(1))).rejects.toThrow("401");
});

test.each([
  [["sample_agent:EchoAgent"], /No module named 'sample_agent'\nRun this from the folder/],
  [["sample_agents:Echo"], /no attribute 'Echo'.*\n.*: CountingAgent, EchoAgent/],
  [["sample_agents:CountingAgent"], /missing 1 required .*'name'\n.*--options/],
  [["sample_agents:CountingAgent", '--options={"nmae": 1}'], /unexpected keyword argument 'nmae'/],
  [["sample_agents:KeylessAgent"], /sys.exit\('No key is set'\) \(sample_agents.py, line \d+\)/],
  [["sample_agents:OtherAgent"], /OtherAgent has no method predict\(instruction, obs\)/],
  [["sample_agents:EchoAgent", "--options=[]"], /--options: expected an object/],
  [["sample_agents:EchoAgent", "--options={a}"], /--options: not JSON/],
])("it does not start with %j, and says why", (args, reason) => {
  expect(failToStart(...args)).toMatch(reason);
});

describe("once it listens", () => {
  let url: string;
  beforeAll(async () => {
    url = await serve("sample_agents:EchoAgent");
  });
  const predicting = (prediction: unknown) =>
    episode(url, { instruction: JSON.stringify(prediction) }).next(observation(1));

  test("a second one cannot have its port", () => {
    expect(failToStart("sample_agents:EchoAgent", `--port=${new URL(url).port}`)).toContain("already in use");
  });

  test.each([
    ["DONE", [{ type: "done" }]],
    ["one()", [{ type: "pyautogui", code: "one()" }]],
    [{ action_type: "FAIL" }, [{ type: "fail" }]],
    [[], []],
  ])("the actions %j are read whole", async (given, actions) => {
    expect(await predicting(["Well.", given])).toEqual({ response: "Well.", actions });
  });

  test.each([
    [null, "(response, actions), but gave None"],
    ["DONE", "(response, actions), but gave 'DONE'"],
    [["Well.", null], "a list of actions after its response, but gave None"],
    [["Well.", [null]], "pyautogui action space, but gave None"],
    [["Well.", [{ action_type: "CLICK" }]], "pyautogui action space, but gave {'action_type': 'CLICK'}"],
  ])("the prediction %j leaves the episode unjudged", async (prediction, reason) => {
    const failure = await predicting(prediction).catch((error) => error);
    expect(failure).toBeInstanceOf(CallFailed);
    expect(failure.message).toContain(reason);
  });

  test("sys.exit() is answered as a crash, and the server goes on", async () => {
    const failure = await episode(url, { instruction: "exit" })
      .next(observation(1))
      .catch((error) => error);
    expect(failure).toBeInstanceOf(Outage);
    expect(failure.message).toMatch(/HTTP 500.*sys.exit\(3\)/);
    expect((await predicting(["Again.", []])).response).toBe("Again.");
  });

  const request = { episodeId: "e", step: 1, instruction: "[]", screenshot: "" };
  test.each([
    ["{", "Expecting property name"],
    ["[]", "not a JSON object"],
    [JSON.stringify({ ...request, episodeId: undefined }), "episodeId is missing"],
    [JSON.stringify({ ...request, step: "1" }), "step is missing, or is not of type int"],
    [JSON.stringify({ ...request, screenshot: "?" }), "screenshot is not base64"],
  ])("the request %s gets a 400", async (body, reason) => {
    const reply = await fetch(url, { method: "POST", body, headers: { authorization: "Bearer secret" } });
    expect([reply.status, await reply.json()]).toEqual([400, { error: expect.stringContaining(reason) }]);
  });
});
