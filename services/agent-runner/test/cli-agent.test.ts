import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { stockControls } from "@mishap/guest/client/stock-controls";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { until } from "@mishap/test/support/until";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliAgent } from "../src/agents/cli/cli-agent.ts";

const tools = ["bash", "delegate"].map((name) => ({
  type: "function",
  function: { name, parameters: { type: "object", properties: {} } },
}));
const call = (name, input) => scripted.calls([{ name, input }]);
const user = (content) => ({ role: "user", content });

const execute = ([file, ...words]) =>
  new Promise((resolve) =>
    execFile(file, words, { maxBuffer: 2 ** 22 }, (failure, output, error) =>
      resolve({ returncode: failure?.code ?? 0, output, error }),
    ),
  );
const guest = { execute };

/** The real relay, on this machine's loopback and as OSWorld's server reaches it. The program only waits, and the test sends requests in its place. */
async function startProgram(reply, env = {}) {
  const stack = new AsyncDisposableStack();
  onTestFinished(() => stack.disposeAsync());
  const { path } = stack.use(await temporaryFolder());
  const server = stack.use(await startModelServer(reply));
  const command = `cd ${path}; mkfifo end; echo $PPID $OPENAI_BASE_URL > facts; read -r < end`;
  const agent = await cliAgent(
    { type: "cli", command, model: "openai/gpt-5" },
    { instruction: "Tidy up.", password: "", mayAsk: false },
    { env: { ...server.env, ...env }, idleMs: 60_000 },
    testCallContext(),
  ).moveInto({ guest, sendLine: stockControls(guest).relay });
  let number = 0;
  const next = () => agent.next({ step: ++number, results: [] });
  let first = next();
  first.catch(() => {});
  const [relay, url] = (await until(() => readFile(join(path, "facts"), "utf8").catch(() => ""))).split(/\s/);
  stack.defer(() => process.kill(Number(relay)));
  stack.use(agent);
  stack.defer(() => agent.stop());

  const send = (body, options) =>
    fetch(`${url}/chat/completions`, { method: "POST", body: JSON.stringify(body), ...options });
  return {
    server,
    send,
    async ask(messages, more = { tools }) {
      return (await (await send({ model: "gpt-5", messages, ...more })).json()).choices[0].message;
    },
    exit: () => writeFile(join(path, "end"), "\n"),
    async step() {
      const turn = await (first ?? next());
      first = undefined;
      const step = { actions: [], errors: [...(turn.errors ?? [])] };
      const { results, ...closing } = (await turn.carryOut?.(step)) ?? turn;
      return { ...step, response: turn.response, ending: closing.ending, closing: closing.actions };
    },
  };
}

const resultOf = (message, content) => [
  message,
  { role: "tool", tool_call_id: message.tool_calls[0].id, content },
];

test("sub-agents take turns, and a task's result reaches the step that began it", async () => {
  const program = await startProgram(({ body: { messages }, toolResults }) => {
    const { content } = messages[0];
    if (toolResults.length > 0) return `${content} is done`;
    return content === "main" ? call("delegate", {}) : call("bash", { command: content });
  });
  let running = 0;
  async function subAgent(name) {
    const message = await program.ask([user(name)]);
    expect(++running).toBe(1);
    // A side call is served while the step is open, which leaves the other sub-agent time to barge in.
    await program.ask([user("title")], {});
    running--;
    await program.ask([user(name), ...resultOf(message, `ran ${name}`)]);
  }
  const main = (async () => {
    const message = await program.ask([user("main")]);
    await Promise.all([subAgent("a"), subAgent("b")]);
    await program.ask([user("main"), ...resultOf(message, "both ran")]);
    await program.exit();
  })();

  const steps = [];
  while (!steps.at(-1)?.closing.length) steps.push(await program.step());
  await main;
  const calls = steps.flatMap(({ actions, results }) =>
    actions.map((action, index) => `${action.command ?? action.name}: ${results[index].output}`),
  );
  expect(calls.sort()).toEqual(["a: ran a", "b: ran b", "delegate: both ran"]);
  expect(steps).toHaveLength(6);
  expect(steps[5]).toMatchObject({ response: "main is done", closing: [{ type: "done" }] });
});

test("a program that has given its answer is done, though a sub-agent of its still waits", async () => {
  const late = Promise.withResolvers();
  const program = await startProgram(({ text }) => (text.includes("main") ? "All is tidy." : late.promise));
  const first = program.step();
  await program.ask([user("main")]);
  const hangUp = new AbortController();
  program.send({ messages: [user("sub")], tools }, { signal: hangUp.signal }).catch(() => {});
  expect(await first).toMatchObject({ closing: [] });

  const second = program.step();
  await until(() => program.server.requests.length === 2);
  hangUp.abort();
  await program.exit();
  late.resolve(call("bash", { command: "ls" }));
  expect(await second).toMatchObject({ results: [{ error: "Not run" }], closing: [{ type: "done" }] });
});

test("a result that only the request to compact the history holds is kept", async () => {
  const program = await startProgram(({ text, tools }) =>
    tools.length > 0 && text.includes("main") ? call("bash", { command: "ls" }) : "It listed the files.",
  );
  const running = (async () => {
    const message = await program.ask([user("main")]);
    const summary = await program.ask([user("main"), ...resultOf(message, "notes.txt")], {});
    await program.ask([user(summary.content)]);
    await program.exit();
  })();
  expect(await program.step()).toMatchObject({ results: [{ output: "notes.txt" }] });
  await program.step();
  await running;
});

test("side calls give no step, and cannot go on for ever", async () => {
  const program = await startProgram(({ tools }) =>
    tools.length > 0 ? call("bash", { command: "ls" }) : "A title",
  );
  const asking = (async () => {
    await program.ask([user("main")]);
    for (;;) await program.ask([user("title")], {});
  })().catch(() => {});
  expect((await program.step()).ending).toEqual({
    stop: "error",
    reason: expect.stringContaining("stopped after 13 requests that gave no step"),
  });
  await asking;
  expect(program.server.requests).toHaveLength(14);
});

test("a slow reply is preceded by keep-alives, and one who hung up and asks again does not pay twice", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const reply = Promise.withResolvers();
  const program = await startProgram(() => reply.promise);
  const body = { model: "gpt-5", messages: [user("main")], tools, stream: true };
  const impatience = new AbortController();
  const first = program.send(body, { signal: impatience.signal });
  const step = program.step();
  await until(() => program.server.requests.length === 1);
  vi.advanceTimersToNextTimer();
  expect((await first).headers.get("content-type")).toMatch(/event-stream/);
  impatience.abort();

  const second = program.send(body);
  reply.resolve("All is tidy.");
  expect(await (await second).text()).toContain("All is tidy.");
  await program.exit();
  expect(await step).toMatchObject({ errors: [], closing: [{ type: "done" }] });
  expect(program.server.requests).toHaveLength(1);
});

test("large bodies pass whole in both directions, and one that is too large is refused", async () => {
  const [question, answer] = ["é?".repeat(2e6), "ü!".repeat(5e5)];
  const program = await startProgram(() => answer);
  expect((await program.send("x".repeat(33e6))).status).toBe(413);
  const asking = program.ask([user(question)]).finally(program.exit);
  await program.step();
  expect((await asking).content === answer).toBe(true);
  expect(program.server.requests[0].body.messages[0].content === question).toBe(true);
});

test("no call of a truncated reply reaches the program, and ending on one is an error", async () => {
  const calls = [{ name: "bash", input: { command: "rm -r ~" } }];
  const program = await startProgram(() => scripted.calls(calls, { stopReason: "length" }));
  const asking = program.ask([user("main")]).finally(program.exit);
  expect(await program.step()).toMatchObject({
    actions: [],
    ending: { stop: "error", reason: expect.stringMatching(/before its work did.*truncated/) },
  });
  expect(JSON.stringify(await asking)).not.toContain("rm -r");
});

test.each([
  ["Run this:\n```bash\nrm notes\n```", [expect.stringContaining("wrote a command as text")]],
  ["```bash\nrm notes\n```\nShall I run that?", []],
])("the first answer %j has the faults %j", async (words, errors) => {
  const program = await startProgram(() => words);
  program.ask([user("main")]).finally(program.exit);
  expect(await program.step()).toMatchObject({ errors });
});

test.each([
  ["refused", scripted.refusal()],
  ["blocked", scripted.filtered()],
])("a reply can end the episode as %s", async (stop, reply) => {
  const program = await startProgram(() => reply);
  program.ask([user("main")]).catch(() => {});
  expect((await program.step()).ending).toMatchObject({ stop });
});

test.each([
  ["Hello", "error"],
  ["You can call delegate. Hello", undefined],
])("words from a llama.cpp whose prompt is %j give the stop %s", async (prompt, stop) => {
  const completion = { choices: [{ message: { content: "I have no way to do that." } }], timings: {} };
  await using llama = createServer(({ url }, response) => {
    response.writeHead(200, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify(url === "/apply-template" ? { prompt } : completion));
  });
  await once(llama.listen(0, "127.0.0.1"), "listening");
  const program = await startProgram(() => "", {
    OPENAI_BASE_URL: `http://127.0.0.1:${llama.address().port}/v1`,
  });
  program.ask([user("Tidy up.")]).then(program.exit, () => {});
  expect((await program.step()).ending?.stop).toBe(stop);
});

test("a program that gives up on a request that was turned down says why", async () => {
  const program = await startProgram(() => scripted.error(400, "Unknown parameter: colour"));
  program.send({ model: "gpt-5", messages: [user("main")], tools }).finally(program.exit);
  await expect(program.step()).rejects.toThrow(/before its model had answered.*Unknown parameter: colour/);
});
