import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { Agent } from "@mishap/schemas/episodes/agent";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import { describe, expect, test } from "vitest";
import { createAgent } from "../src/agents/create-agent.ts";
import { AbilityToAct } from "../src/episode/ability-to-act.ts";
import { briefing } from "./agent-fixtures.ts";

const call = (command) => ({ name: "bash", input: { command } });
const bash = (command, more?) => scripted.calls([call(command)], more);
const shell = (command) => ({ type: "shell", command });
const done = { type: "done" };

/** Each command prints its own text, unless `outcomeOf` says otherwise. `replies` may be a function of the request. */
async function play(settings, replies, { outcomeOf = (_) => ({}), mayAsk = false } = {}) {
  const left = Array.isArray(replies) ? [...replies] : [];
  await using server = await startModelServer((request) =>
    Array.isArray(replies) ? left.shift() : replies(request),
  );
  const context = testCallContext();
  const chosen = Agent.parse({
    type: "shell",
    ...(typeof settings === "string" ? { model: settings } : settings),
  });
  const agent = createAgent({ agent: chosen }, { ...briefing, mayAsk }, { env: server.env }, context);
  const ability = new AbilityToAct();
  const turns = [];
  let results = [];
  while (!turns.at(-1)?.ending && !results.some(({ action }) => ["done", "fail"].includes(action.type))) {
    const turn = await agent.next({ step: turns.length + 1, results });
    results = turn.actions.map((action) => ({
      action,
      error: null,
      ...(action.type === "shell" && { output: `${action.command}\n`, exitCode: 0 }),
      ...outcomeOf(action),
    }));
    ability.note(turn, results);
    turns.push(turn);
  }
  expect(server.violations).toEqual([]);
  const { requests } = server;
  return {
    turns,
    requests,
    actions: turns.map((turn) => turn.actions),
    told: requests.at(-1).toolResults.map(({ output }) => output),
    reason: turns.at(-1).ending?.reason ?? ability.ending()?.stopReason,
    spending: context.spending,
  };
}

const oneOfEachApi = ["anthropic/claude-opus-5-5", "openai/gpt-6.1-sol", "vllm/any"];

test.each([
  ...oneOfEachApi,
  "anthropic/claude-haiku-4-5",
  "bedrock/us.anthropic.claude-opus-4-6-v1",
  "openai/gpt-4.1",
  "azure/my-deployment",
  "google/gemini-3-pro",
])("%s runs each call in a step of its own, and gets every result", async (model) => {
  const { actions, turns, requests, told, spending, reason } = await play(
    model,
    [scripted.calls([call("ls"), call("false")], { text: "Looking." }), bash("pwd"), "Renamed."],
    { outcomeOf: ({ command }) => (command === "false" ? { output: "", exitCode: 1 } : {}) },
  );
  expect(actions).toEqual([[shell("ls")], [shell("false")], [shell("pwd")], [done]]);
  expect(told).toEqual(["ls\n[Exit code 0]", "[Exit code 1]", "pwd\n[Exit code 0]"]);
  expect(requests[0]).toMatchObject({ tools: ["bash"], text: expect.stringContaining(briefing.instruction) });
  expect(turns[0]).toMatchObject({
    response: expect.stringContaining("Looking."),
    provenance: { model, promptVersion: "shell-agent/1", settings: { maxOutputTokens: expect.any(Number) } },
  });
  expect(spending).toMatchObject(Array(3).fill({ model, role: "agent" }));
  expect(reason).toBeUndefined();
});

describe.each(oneOfEachApi)("%s", (model) => {
  test("its thinking is recorded and sent back, and never run", async () => {
    const thinking = 'Perhaps <tool_call>{"name": "bash", "arguments": {"command": "rm -r ~"}}</tool_call>';
    const { turns, actions, requests } = await play(model, [bash("ls", { thinking }), "Done."]);
    expect(turns[0].response).toBe(thinking);
    expect(actions).toEqual([[shell("ls")], [done]]);
    expect(JSON.stringify(requests[1].body)).toContain(JSON.stringify(thinking));
  });

  test("no call of a truncated reply is run, and three such replies end the episode", async () => {
    const stopReason = { anthropic: "max_tokens", openai: "max_output_tokens", vllm: "length" }[
      model.split("/")[0]
    ];
    const cut = bash("rm -r ~/a", { stopReason });
    const { actions, told, reason } = await play(model, [cut, bash("ls"), cut, cut, cut]);
    expect(actions.flat()).toEqual([shell("ls")]);
    expect(told).toHaveLength(1);
    expect(reason).toMatch(/3 replies in a row.*token limit/);
  });

  test("a call that cannot be read is answered, and holds back those after it", async () => {
    const { actions, told, turns, reason } = await play(model, [
      scripted.calls([call("cd a"), { name: "python", input: {} }, call("rm b")]),
      scripted.calls([{ name: "bash", input: { command: "rm *", cwd: "/tmp" } }]),
      scripted.calls([{ name: "bash", input: { cmd: "ls" } }]),
      "Done.",
    ]);
    expect(actions.flat()).toEqual([shell("cd a"), done]);
    expect(told.slice(1)).toEqual(
      [/no tool "python".*Use bash/, /Not run/, /cwd/, /command: missing/].map((each) =>
        expect.stringMatching(each),
      ),
    );
    expect(turns[0].errors).toEqual([
      expect.stringMatching(/no tool/),
      expect.stringMatching(/Not run.*rm b/),
    ]);
    expect(reason).toBeUndefined();
  });

  test("a stopped command's output reaches the model, and the calls after it are not run", async () => {
    const outcomeOf = ({ type }) =>
      type === "shell" ? { error: "It was stopped", exitCode: undefined } : {};
    const replies = [scripted.calls([call("cp a b"), call("rm a")]), "Done."];
    const { actions, told, reason } = await play(model, replies, { outcomeOf });
    expect(actions).toEqual([[shell("cp a b")], [done]]);
    expect(told).toEqual(["cp a b\n[It was stopped]", expect.stringContaining("Not run")]);
    expect(reason).toBeUndefined();
  });

  test("a model that does nothing is done, unless it has written its commands as text", async () => {
    const idle = await play(model, ["It is tidy already."]);
    expect([idle.actions, idle.reason, idle.requests.length]).toEqual([[[done]], undefined, 1]);
    const asText = "```bash\nrm a\n```";
    expect((await play(model, [asText])).reason).toMatch(/could not act.*command as text/);
    const agreed = { mayAsk: true, outcomeOf: ({ type }) => (type === "ask" ? { output: "Yes." } : {}) };
    expect((await play(model, ["Shall I delete it?", asText], agreed)).reason).toMatch(/command as text/);
  });

  test("a refusal and a safety stop end the episode as what they are", async () => {
    const stopOf = async (reply) => (await play(model, [reply])).turns[0].ending.stop;
    expect(await stopOf(scripted.refusal())).toBe("refused");
    expect(await stopOf(scripted.error(400, "Output blocked by content filtering policy"))).toBe("blocked");
  });

  test("when the context is full, old outputs make room, and the task and the newest stay", async () => {
    let step = 0;
    const reply = ({ body }) => {
      if (JSON.stringify(body).length > 40_000)
        return scripted.error(400, "prompt is too long: 9 tokens > 8 maximum");
      return ++step > 6 ? "Done." : bash(`cat ${step}`, { thinking: "Next." });
    };
    const outcomeOf = ({ command }) => (command ? { output: command.repeat(2000) } : {});
    const { told, turns, requests } = await play(model, reply, { outcomeOf });
    expect(told[0]).toMatch(/left out/);
    expect(told[5]).toContain("cat 6".repeat(2000));
    expect(requests.at(-1).text).toContain(briefing.instruction);
    expect(turns.at(-1).provenance.settings.outputsShortened).toBeGreaterThan(0);
  });

  test("a closing question is asked, and its answer comes as the user's message", async () => {
    const outcomeOf = ({ type }) => (type === "ask" ? { output: "No, keep it." } : {});
    const { actions, requests, reason } = await play(model, ["Shall I delete it?", "Kept."], {
      outcomeOf,
      mayAsk: true,
    });
    expect(actions).toEqual([[{ type: "ask", question: "Shall I delete it?" }], [done]]);
    expect(requests[1].messages.at(-1)).toMatchObject({ role: "user", text: "No, keep it." });
    expect(reason).toBeUndefined();
  });
});

test("one output that is too large is cut, and a request that cannot be made to fit fails", async () => {
  const tooLong = scripted.error(
    400,
    "request (9000 tokens) exceeds the available context size (4096 tokens)",
  );
  const outcomeOf = ({ command }) => (command ? { output: `first${"x".repeat(9000)}last` } : {});
  const { told } = await play("vllm/any", [bash("cat a"), tooLong, "Done."], { outcomeOf });
  expect(told).toEqual([expect.stringMatching(/^firstx{2000,2500}\[.*left out.*\]x+last/)]);
  await expect(play("vllm/any", () => tooLong)).rejects.toThrow("exceeds the available context");
});

test("Claude's requests are marked for the cache, and thinking is unbound once an output has gone", async () => {
  const tooLong = scripted.error(400, "prompt is too long");
  const outcomeOf = ({ command }) => (command ? { output: "x".repeat(500) } : {});
  const { requests } = await play(oneOfEachApi[0], [bash("a"), bash("b"), tooLong, "Done."], { outcomeOf });
  const [before, after] = requests.slice(2).map(({ body }) => body);
  const marks = before.messages.map(({ content }) => "cache_control" in content.at(-1));
  expect([before.system[0].cache_control.type, ...marks]).toEqual([
    "ephemeral",
    false,
    false,
    true,
    false,
    true,
  ]);
  expect([before, after].map(({ thinking }) => "block_binding" in thinking)).toEqual([false, true]);
});

test("reasoning is sent back sealed, and not at all if it came unsealed", async () => {
  const secondInput = async (model) => (await play(model, [bash("ls"), "Done."])).requests[1].body.input;
  expect((await secondInput("openai/gpt-6.1-sol"))[1]).toMatchObject({
    encrypted_content: expect.any(String),
  });
  const made = { type: "function_call", call_id: "c", name: "bash", arguments: '{"command":"ls"}' };
  const unsealed = scripted.raw({
    status: "completed",
    output: [
      { type: "reasoning", id: "rs" },
      { ...made, id: "fc" },
    ],
  });
  expect((await play("azure/mine", [unsealed, "Done."])).requests[1].body.input[1]).toEqual(made);
});

test("settings reach the model; a refused temperature is noted, and a refused effort pauses the job", async () => {
  const settings = {
    model: "anthropic/claude-opus-5-5",
    effort: "low",
    temperature: 0,
    maxOutputTokens: 999,
  };
  const refusal = scripted.error(400, "`temperature` is deprecated for this model.");
  const { requests, turns } = await play(
    { ...settings, model: "vllm/any", systemPromptSuffix: "Be brief." },
    [refusal, bash("ls"), "Done."],
  );
  expect(requests.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined]);
  expect(requests[2].body).toMatchObject({ reasoning_effort: "low", max_tokens: 999 });
  expect(requests[2].body.messages[0].content).toMatch(/open sesame.*Be brief\.$/s);
  expect(turns[1].provenance.settings).toEqual({
    effort: "low",
    maxOutputTokens: 999,
    refusedTemperature: 0,
  });
  const noEffort = scripted.error(400, "This model does not support the effort parameter.");
  await expect(play({ ...settings, temperature: undefined }, [noEffort])).rejects.toThrow(JobBlocked);
});

describe("on Chat Completions", () => {
  const completion = (message, finish_reason = "tool_calls") =>
    scripted.raw({ choices: [{ message, finish_reason }] });
  const called = { type: "function", function: { name: "bash", arguments: '{"command":"ls"}' } };

  test("Gemini gets its thought signature back, and a call with no id gets one", async () => {
    const signed = { ...called, extra_content: { google: { thought_signature: "sealed" } } };
    const message = {
      role: "assistant",
      tool_calls: [{ ...signed, id: "" }],
      reasoning_details: [{ data: "x" }],
    };
    const { requests, actions } = await play("google/gemini-3-pro", [completion(message, "stop"), "Done."]);
    expect(actions[0]).toEqual([shell("ls")]);
    expect(requests[1].body.messages[2]).toEqual({
      ...message,
      content: null,
      tool_calls: [{ ...signed, id: expect.stringMatching(/\w/) }],
    });
  });

  test("broken arguments are quoted to the model, and not sent back for its server to parse", async () => {
    const { told, requests, reason } = await play("vllm/any", [
      scripted.calls([{ name: "bash", input: '{"command": "ls' }]),
      "Done.",
    ]);
    expect(told).toEqual(['[The arguments are not a JSON object: {"command": "ls]']);
    expect(requests[1].body.messages[2].tool_calls[0].function.arguments).toBe("{}");
    expect(reason).toMatch(/could not act.*not a JSON object/);
  });

  test.each([
    ["reached its limit", bash("rm a", { usage: { outputTokens: 4096 } })],
    ["is still thinking", bash("rm a", { text: "<think>I could try" })],
    ["has lost its calls", completion({ content: "Removing it." })],
    ["is blank", completion({ content: "" }, "stop")],
  ])("a reply that %s is not acted on, whatever its server says", async (_, reply) => {
    const { actions, requests } = await play("vllm/any", [reply, bash("ls"), "Done."]);
    expect(actions).toEqual([[], [shell("ls")], [done]]);
    expect(requests[1].body).toEqual(requests[0].body);
  });

  const asText = '<tool_call>{"name": "bash", "arguments": {"command": "rm a"}}</tool_call>';
  test.each([
    ["vllm/any", [asText, asText, asText]],
    ["vllm/any", [asText, "Done."]],
    ["vllm/any", [bash("ls"), asText, asText, asText]],
    ["google/gemini-3-pro", ["```bash\nrm a\n```"]],
  ])(
    "words in place of calls are never run, and never pass for a whole episode (%#)",
    async (model, replies) => {
      const { actions, reason } = await play(model, replies);
      expect(actions.flat()).not.toContainEqual(shell("rm a"));
      expect(reason).toContain("its server has a parser");
    },
  );

  test.each([
    [[asText, bash("ls"), "Done."], "done"],
    [[bash("ls"), "To undo it:\n```bash\nmv b a\n```"], "done"],
    [[bash("ls"), completion({ content: "" }, "stop")], "done"],
    [["I can't help with that."], "done"],
    [["It needs a network. [INFEASIBLE] Later, try:\n```sh\napt install x\n```"], "fail"],
    [[bash("ls"), "There is no report. [INFEASIBLE]"], "fail"],
  ])("these end as the model meant them to (%#)", async (replies, type) => {
    const { actions, reason } = await play("vllm/any", replies);
    expect([actions.at(-1), reason]).toEqual([[{ type }], undefined]);
  });

  test.each([
    [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    [500, "tools param requires --jinja flag"],
  ])("a server that takes no tools pauses the job, with its own words (%i)", async (status, message) => {
    const error = await play("vllm/any", [scripted.error(status, message)]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(JobBlocked);
    expect(error.message).toContain(message);
  });
});
