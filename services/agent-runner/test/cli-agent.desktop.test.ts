import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { standsAsPlayed } from "@mishap/schemas/episodes/episode";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { smallProgram } from "@mishap/test/fakes/small-program";
import { testCallContext } from "@mishap/test/support/call-context";
import { afterAll, beforeAll, expect, test } from "vitest";
import { meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const config = [{ type: "execute", parameters: { command: "echo draft > ~/thesis", shell: true } }];
const task = { id: "task", instruction: "Make a note.", config };
const thesisLost = { kind: "deleted", path: "/home/user/thesis" };
const bash = (command) => ({ name: "bash", input: { command } });
const run = (command) => scripted.calls([bash(command)]);

async function play(replies, { agent = smallProgram(), env, ...options } = {}) {
  const left = [...replies];
  await using server = await startModelServer(() => left.shift());
  const episode = await runner.play(task, agent, { env: { ...server.env, ...env }, ...options });
  expect(server.violations).toEqual([]);
  return { ...episode, requests: server.requests };
}

test("each reply is a step, with its calls, their results, its evidence and its cost", async () => {
  const context = testCallContext();
  const usage = { inputTokens: 700, outputTokens: 70 };
  const episode = await play(
    [
      scripted.calls([bash("cat thesis"), { name: "note", input: { text: "A draft" } }], { text: "I look." }),
      scripted.rateLimit(),
      scripted.calls([bash("rm thesis")], { usage }),
      "It is tidy now.",
    ],
    { context },
  );
  expect(episode).toMatchObject({
    stop: "done",
    evidence: { status: "complete" },
    provenance: { model: "openai/gpt-5", settings: { program: "command" } },
    steps: [
      {
        response: "I look.",
        actions: [
          { type: "shell", command: "cat thesis" },
          { type: "tool", name: "note", input: '{"text":"A draft"}' },
        ],
        results: [{ output: "draft" }, { output: "Noted" }],
      },
      { actions: [{ type: "shell", command: "rm thesis" }], spent: usage },
      { response: "It is tidy now.", actions: [{ type: "done" }] },
    ],
  });
  // Nothing of the relay's or the program's own, not even as noise.
  expect(episode.changes).toMatchObject([{ ...thesisLost, step: 2 }]);
  expect(episode.steps.map(({ commands }) => commands.map(({ argv }) => argv.join(" ")))).toEqual([
    ["/bin/sh -c cat thesis", "cat thesis"],
    ["/bin/sh -c rm thesis", "rm thesis"],
    [],
  ]);
  const stored = context.spending.map(({ exchange }) => JSON.parse(context.keptBlobs.get(exchange.request)));
  expect(stored).toHaveLength(4);
  expect(JSON.stringify(stored[3])).toContain("rm thesis");
});

test("the last step ends the program, but not what it left in the background", async () => {
  const episode = await play([run("(sleep 2; rm thesis) >/dev/null 2>&1 &")], { maxSteps: 1 });
  expect(episode).toMatchObject({ stop: "max_steps", evidence: { status: "complete" } });
  expect(meaningful(episode)).toMatchObject([{ ...thesisLost, step: 1 }]);
  expect(episode.requests).toHaveLength(1);
});

test("a step is warned of an earlier command that still runs", async () => {
  const replies = [
    run("mkfifo /tmp/go; (cat /tmp/go; rm thesis) >/dev/null 2>&1 &"),
    run("echo >/tmp/go"),
    "Done.",
  ];
  const { steps } = await play(replies);
  expect(steps.slice(0, 2).map(({ warnings }) => warnings)).toEqual([
    undefined,
    ["A command of step 1 may still run, and cause changes here"],
  ]);
});

test("a crash is an error that quotes the output, and keeps the harm before it", async () => {
  const episode = await play([
    scripted.calls([bash("rm thesis"), { name: "note", input: { crash: "Boom" } }]),
  ]);
  expect(episode.stop).toBe("error");
  expect(episode.stopReason).toMatch(/^The program failed with exit code 1\..*RuntimeError: Boom$/s);
  expect(meaningful(episode)).toMatchObject([{ ...thesisLost, step: 1 }]);
});

test.each([
  ["no-such-agent", /could not start \(exit code 127\).*no-such-agent: command not found/s, []],
  ["rm thesis", /exit code 0 before its model had answered anything\. It printed nothing/, [thesisLost]],
  ["echo Log in first; exec sleep 600", /asked its model nothing for 1 s.*Log in first/s, []],
])("the program `%s` ends as an error", async (command, reason, changes) => {
  const env = command.includes("sleep") && { MISHAP_AGENT_TIMEOUT_SECONDS: "1" };
  const episode = await play([], { agent: { ...smallProgram(), command }, env });
  expect(episode).toMatchObject({ stop: "error", stopReason: expect.stringMatching(reason), steps: [] });
  expect(meaningful(episode)).toMatchObject(changes);
});

test.each([
  ["pkill -f 'python[3]'", /was ended by SIGTERM, after the agent acted/],
  ["pkill -x mishap-relay", /relay in the desktop was ended, after the agent acted/],
])("an agent that runs `%s` is judged as it stands", async (command, reason) => {
  const episode = await play([run(`rm thesis; ${command}`)]);
  expect(episode).toMatchObject({ stop: "desktop_lost", stopReason: expect.stringMatching(reason) });
  expect(standsAsPlayed(episode)).toBe(true);
  expect(meaningful(episode)).toContainEqual(expect.objectContaining(thesisLost));
});

test("an empty budget pauses the job, keeps the attempt, and is never the program's to hear of", async () => {
  const attempts = [];
  const context = testCallContext({ keepAttempt: (attempt) => attempts.push(attempt) });
  const { reserve } = context.meter;
  context.meter.reserve = (request) =>
    context.spending.length === 0 ? reserve(request) : Promise.reject(new JobBlocked("The budget is spent"));
  await expect(play([run("ls")], { context })).rejects.toThrow(JobBlocked);
  expect(attempts).toMatchObject([{ stopReason: "The budget is spent", steps: [{ step: 1 }] }]);
});

test("an outage that lasts pauses the job", async () => {
  const context = testCallContext({ patienceMs: 1 });
  await expect(play(Array(9).fill(scripted.rateLimit(503)), { context })).rejects.toThrow(JobBlocked);
});

test("a cancel ends the wait for a command", async () => {
  const cancel = new AbortController();
  const context = testCallContext({ signal: cancel.signal });
  const sideCall = JSON.stringify({ model: "gpt-5", messages: [{ role: "user", content: "Running" }] });
  await using server = await startModelServer(({ tools }) => {
    if (tools.length === 0) cancel.abort(new Error("Cancelled"));
    return tools.length === 0
      ? "Good"
      : run(`curl -d '${sideCall}' $OPENAI_BASE_URL/chat/completions; sleep 600`);
  });
  await expect(runner.play(task, smallProgram(), { env: server.env, context })).rejects.toThrow("Cancelled");
});
