import { expect, test } from "vitest";
import { importedAgent } from "../src/import/imported-model.ts";

test.each([
  ["opencua-7b", "opencua"],
  ["EvoCUA-32B", "evocua"],
  ["EvoCUA-S1", "opencua"],
  ["Qwen3-VL-8B-Instruct", "qwen3-vl"],
  ["UI-TARS-1.5-7B", "ui-tars"],
  ["UI-TARS-72B-DPO", undefined],
  ["Qwen3-8B", undefined],
])("AutoElicit's agent %s has the format %s", (name, format) => {
  const agent = { type: "prompt", model: `vllm/${name}`, observation: "screenshot", format };
  expect(importedAgent(name)).toEqual(agent);
});
