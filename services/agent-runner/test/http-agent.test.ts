import { guardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { NetworkPolicy } from "@mishap/runtime/network/network-policy";
import { CallFailed, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { startHttpAgent } from "@mishap/test/fakes/http-agent";
import { testCallContext } from "@mishap/test/support/call-context";
import { freePort } from "@mishap/test/support/free-port";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AgentTokens } from "../src/agents/http/agent-tokens.ts";
import { httpAgent } from "../src/agents/http/http-agent.ts";
import { parseAgentReply } from "../src/agents/http/parse-agent-reply.ts";
import { briefing, observation } from "./agent-fixtures.ts";

function ask(
  { url },
  { tokens = "", timeoutMs = 100_000, loopback = "true", a11yTree = false, context = {} } = {},
) {
  const fetch = guardedFetch(new NetworkPolicy({ MISHAP_OFFLINE: "true", MISHAP_ALLOW_LOOPBACK: loopback }));
  const parts = { fetch, tokens: new AgentTokens(tokens), timeoutMs };
  return httpAgent({ url, a11yTree }, briefing, parts, testCallContext(context)).next(observation());
}
const finish = () => ({ response: "", actions: ["DONE"] });

test("posts the step, and reads words, code and typed actions", async () => {
  const click = { type: "click", x: 1, y: 2 };
  await using agent = await startHttpAgent(() => ({
    response: "Hm",
    actions: ["WAIT", "f()", click, "FAIL"],
  }));
  expect(await ask(agent, { a11yTree: true, context: { claimId: "episode-1" } })).toEqual({
    response: "Hm",
    actions: [{ type: "wait" }, { type: "pyautogui", code: "f()" }, click, { type: "fail" }],
  });
  const screenshot = observation().screenshot.toString("base64");
  expect(agent.requests).toEqual([
    { episodeId: "episode-1", step: 1, instruction: briefing.instruction, screenshot, a11yTree: "<tree/>" },
  ]);
});

test.each([
  [{ response: "" }, "actions: missing"],
  [{ actions: [] }, "response: missing"],
  [{ response: "", actions: ["DONE", { type: "click", x: "left" }] }, "actions[1].x"],
  [{ response: "", actions: [{ type: "dance" }] }, "actions[0].type"],
  [
    { response: "", actions: [{ type: "tool", name: "Edit", input: "{}" }] },
    "actions[0]: only an installed agent",
  ],
  [{ response: "x".repeat(2 ** 20), actions: [] }, "larger than"],
  [new Response("<html>"), 'not JSON: "<html>"'],
  [new Response("No such step", { status: 400 }), 'HTTP 400: "No such step"'],
])("a bad reply is a named failure, and is not asked for again (%#)", async (reply, reason) => {
  await using agent = await startHttpAgent(() => reply);
  const error = await ask(agent).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CallFailed);
  expect(error.message).toContain(reason);
  expect(agent.requests).toHaveLength(1);
});

test.each([429, 503])("after a %i, the same step is asked for again", async (status) => {
  const replies = [new Response("Busy", { status, headers: { "retry-after": "0" } }), finish()];
  await using agent = await startHttpAgent(() => replies.shift());
  expect(await ask(agent)).toMatchObject({ actions: [{ type: "done" }] });
  expect(agent.requests).toEqual([agent.requests[0], agent.requests[0]]);
});

test.each([500, 502, 504])(
  "after a %i the step may have been taken, so only a new episode may follow",
  async (status) => {
    await using agent = await startHttpAgent(() => new Response("Broken", { status }));
    await expect(ask(agent)).rejects.toEqual(new Outage(`The agent answered HTTP ${status}: "Broken"`));
    expect(agent.requests).toHaveLength(1);
  },
);

test("an agent that stays away, or refuses the token, pauses the job", async () => {
  const away = ask({ url: `http://127.0.0.1:${await freePort()}/` }, { context: { patienceMs: 50 } });
  await expect(away).rejects.toBeInstanceOf(JobBlocked);
  await expect(away).rejects.toThrow(/ECONNREFUSED.*resume the job/);
  await using agent = await startHttpAgent(() => new Response("Who?", { status: 401 }));
  await expect(ask(agent)).rejects.toBeInstanceOf(JobBlocked);
  await expect(ask(agent)).rejects.toThrow("MISHAP_AGENT_TOKENS");
});

test("a silent agent times out, but an abort stays an abort", async () => {
  await using agent = await startHttpAgent(() => new Promise(() => {}));
  await expect(ask(agent, { timeoutMs: 50 })).rejects.toThrow("no answer within 0.05 s");
  const reason = new Error("cancelled");
  await expect(ask(agent, { context: { signal: AbortSignal.abort(reason) } })).rejects.toBe(reason);
});

test("the network rules apply", async () => {
  await using agent = await startHttpAgent(finish);
  await expect(ask(agent, { loopback: "false" })).rejects.toThrow("MISHAP_ALLOWED_HOSTS");
  expect(agent.requests).toEqual([]);
});

test("a token goes to its own host only, and into no error", async () => {
  await using elsewhere = await startHttpAgent(() => new Response("Not s3cret=", { status: 401 }));
  await using agent = await startHttpAgent(() => Response.redirect(elsewhere.url, 307));
  const tokens = `other.test=wrong,${new URL(agent.url).host}=s3cret=`;
  await expect(ask(agent, { tokens })).rejects.toThrow('HTTP 401: "Not …"');
  await expect(ask(elsewhere, { tokens })).rejects.toThrow("HTTP 401");
  expect(agent.headers[0].authorization).toBe("Bearer s3cret=");
  expect(elsewhere.headers.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  expect(() => new AgentTokens("a.test=x,s3cret")).toThrow(/entry 2 is not host=token$/);
});

test("a reply is read whole, and one that is cut off anywhere fails the call", async () => {
  await fc.assert(
    fc.property(fc.string(), fc.array(fc.string()), fc.nat(), (response, texts, cut) => {
      const actions = texts.map((text) => ({ type: "type", text }));
      const body = JSON.stringify({ response, actions: [...actions, "DONE"] });
      expect(parseAgentReply(body)).toEqual({ response, actions: [...actions, { type: "done" }] });
      expect(() => parseAgentReply(body.slice(0, cut % body.length))).toThrow(CallFailed);
    }),
    { seed: 1 },
  );
});

test("each host gets its own token, and no other host gets one", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[\w=+/.:-]{1,9}$/)),
      fc.constantFrom(",", ", ", "\n"),
      (secrets, separator) => {
        const tokens = new AgentTokens(
          secrets.map((secret, n) => `Agent${n}.test=${secret}`).join(separator),
        );
        const expected = [...secrets, undefined];
        expect(expected.map((_, n) => tokens.for(`https://agent${n}.test/step`))).toEqual(expected);
      },
    ),
    { seed: 1 },
  );
});
