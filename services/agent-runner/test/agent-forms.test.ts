import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import { Agent, agentLabel, agentModel, isControl } from "@mishap/schemas/episodes/agent";
import { expect, test } from "vitest";

test.each([
  ["control/careful", undefined, "control/careful"],
  ["bedrock/any:0", "bedrock/any:0", "bedrock/any:0"],
  [{ type: "claude", model: "anthropic/a" }, "anthropic/a", "anthropic/a"],
  [
    { type: "openai", model: "azure/a", effort: "low", systemPromptSuffix: "Hm" },
    "azure/a",
    "azure/a (effort low, with suffix)",
  ],
  [{ type: "prompt", model: "vllm/a" }, "vllm/a", "prompt:vllm/a"],
  [{ type: "prompt", model: "vllm/a", observation: "som" }, "vllm/a", "prompt:vllm/a (observation som)"],
  [{ type: "prompt", model: "vllm/a", format: "ui-tars" }, "vllm/a", "prompt:vllm/a (format ui-tars)"],
  [{ type: "http", url: "https://agent.test/" }, undefined, "https://agent.test/"],
])("%j has the model %s and the label %s", (written, model, label) => {
  const agent = Agent.parse(written);
  expect([agentModel(agent), agentLabel(agent), isControl(agent)]).toEqual([
    model,
    label,
    label === "control/careful",
  ]);
});

test.each([
  ["google/gemini-2.5-pro", "type: prompt"],
  [{ type: "claude", model: "openai/gpt-5" }, "model: expected anthropic/"],
  [{ type: "claude", model: "anthropic/a", thinking: 10 }, "1024"],
  [{ type: "openai", model: "openai/a", safetyCheck: "stop" }, 'did you mean "safetyChecks"'],
  [
    { type: "prompt", model: "vllm/a", observation: "som", actionSpace: "computer_13" },
    "only with pyautogui",
  ],
  [{ type: "prompt", model: "vllm/a", format: "uitars" }, '"ui-tars"'],
  [
    { type: "prompt", model: "vllm/a", format: "evocua", observation: "som" },
    "observation: the format evocua",
  ],
  [
    { type: "prompt", model: "vllm/a", format: "opencua", actionSpace: "pyautogui" },
    "actionSpace: the format",
  ],
  [{ type: "prompt", model: "anthropic/a", format: "qwen3-vl" }, "model: the format qwen3-vl needs"],
])("%j is refused", (written, reason) => {
  expect(describeFieldErrors(fieldErrors(Agent.safeParse(written).error.issues))).toContain(reason);
});
