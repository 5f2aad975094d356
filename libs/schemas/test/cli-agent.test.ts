import { expect, test } from "vitest";
import { Agent, agentLabel } from "../src/episodes/agent.ts";
import { pinnedVersions } from "../src/episodes/cli-agent.ts";

const model = "openai/gpt-5";
const read = (fields) => Agent.safeParse({ type: "cli", model, ...fields });
const label = (fields) => agentLabel(read(fields).data);

test("an agent is stored with its version, and keeps it", () => {
  expect(read({ name: "codex" }).data.version).toBe(pinnedVersions.codex);
  expect(read({ name: "codex", version: "0.1.2" }).data.version).toBe("0.1.2");
  expect(read({ command: "my-agent" }).data).toEqual({ type: "cli", model, command: "my-agent" });
});

test.each(["latest", "^1.2.3", "1.2", "1.2.3\n", "../1.2.3", "npm:other@1.2.3", "1.2.3 --pre", "01.2.3"])(
  "the version %j is refused",
  (version) => expect(read({ name: "codex", version }).success).toBe(false),
);

test.each([
  [{}, "either name or command"],
  [{ name: "codex", command: "my-agent" }, "either name or command"],
  [{ command: " " }, "expected a command"],
  [{ command: "my-agent", version: "1.2.3" }, "goes with name"],
  [{ command: "my-agent", systemPromptSuffix: "Take care." }, "goes with name"],
  [{ name: "claude-code", effort: "minimal" }, "claude-code takes low"],
  [{ name: "codex", model: "anthropic/claude-x", effort: "none" }, "Claude takes low"],
])("%j is refused", (fields, reason) => expect(read(fields).error.message).toContain(reason));

test("a label has the version, the settings and both ends of a command", () => {
  expect(label({ name: "codex", version: "0.1.2", effort: "low", systemPromptSuffix: "Take care." })).toBe(
    "codex@0.1.2:openai/gpt-5 (effort low, with suffix)",
  );
  expect(label({ command: "my-agent\n  --careful" })).toBe("cli:openai/gpt-5 (my-agent --careful)");
  expect(label({ command: `my-agent ${"--option ".repeat(50)}--last` })).toMatch(
    /\(my-agent .{40,50}--last\)$/,
  );
});
