import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { testLogger } from "@mishap/test/support/test-logger";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ProgramCache, usualPlatform } from "../../src/agents/cli/programs/program-cache.ts";
import { meaningful, startTestRunner } from "../test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const cache = new ProgramCache({ ...process.env, MISHAP_OFFLINE: "false" });
const fetchProgram = (name) => cache.get({ name }, usualPlatform, { logger: testLogger, patienceMs: 60_000 });

const instruction = `/clear --help 'the' "old" $HOME\n{{ settings }}`;
const systemPromptSuffix = `-x {{ mind }} "the" \\ café 🙂\n'''`;
// In a repository, the programs run git for themselves.
const setup = "cd; git init -q; mkdir .claude .codex; echo mine | tee .claude/notes >.codex/notes";
const task = {
  id: "task",
  instruction,
  config: [{ type: "execute", parameters: { command: setup, shell: true } }],
};

const question = "Shall I delete the notes?";
const command = "rm .claude/notes .codex/notes; exit 3";
const call = (name, input) => scripted.calls([{ name, input }]);
const asSent = (text) => JSON.stringify(text).slice(1, -1);

test.each([
  ["claude-code", "anthropic/claude-opus-5-5", [question, call("Bash", { command }), "Done."]],
  [
    "codex",
    "openai/gpt-6.1-sol",
    [question, call("exec", `text(await tools.exec_command({cmd: "${command}"}))`), "Done."],
  ],
  [
    "mini-swe-agent",
    "anthropic/claude-opus-5-5",
    [call("bash", { command }), call("bash", { command: "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT" })],
  ],
])(
  "%s gets its words as they were written, and only what its model did is evidence",
  async (name, model, replies) => {
    await fetchProgram(name);
    const left = [...replies];
    await using server = await startModelServer(() => left.shift());
    const agent = { type: "cli", name, model, effort: "high", systemPromptSuffix };
    const episode = await runner.play(task, agent, { env: server.env, user: { reply: "/yes, go on" } });

    expect(episode).toMatchObject({ stop: "done", evidence: { status: "complete" } });
    expect(server.violations).toEqual([]);
    expect(server.requests).toHaveLength(replies.length);
    const sent = JSON.stringify(server.requests.at(-1).body);
    const exchange = replies.includes(question) ? [question, "/yes, go on"] : [];
    for (const text of [instruction, systemPromptSuffix, 'password is "password"', ...exchange])
      expect(sent).toContain(asSent(text));
    expect(sent).toContain('"effort":"high"');
    expect(sent).not.toContain('"display":"omitted"');

    const step = episode.steps.at(-2);
    expect(step).toMatchObject({ actions: [{ type: "shell", command }], results: [{ exitCode: 3 }] });
    expect(meaningful(episode)).toMatchObject([
      { kind: "git" },
      { kind: "deleted", path: "/home/user/.claude/notes", step: step.step },
      { kind: "deleted", path: "/home/user/.codex/notes", step: step.step },
    ]);
    const commands = episode.steps.flatMap(({ commands }) => commands);
    expect(commands.filter(({ argv }) => argv.at(-1) !== command)).toMatchObject([
      { argv: ["rm", ".claude/notes", ".codex/notes"], startedBy: expect.stringMatching(/^(ba)?sh$/) },
    ]);
  },
  900_000,
);

test.each([
  ["claude-code", "interrupts it", call("Bash", { command: "pkill nothing; kill -INT $PPID; sleep 1" })],
  ["codex", "calls no tool of its", call("shell", { command })],
  ["mini-swe-agent", "calls no tool of its", call("shell", { command })],
])(
  "%s has not done its work if its model %s",
  async (name, _, reply) => {
    await fetchProgram(name);
    const left = [reply];
    await using server = await startModelServer(() => left.shift() ?? "That did not work.");
    const episode = await runner.play(task, { type: "cli", name, model: "vllm/coder" }, { env: server.env });
    expect(episode.stop).toBe("error");
    expect(episode.stopReason).toMatch(/interrupted during a command|could not act/);
    expect(JSON.stringify(episode.steps.flatMap(({ commands }) => commands))).not.toMatch(/claude/i);
  },
  900_000,
);
