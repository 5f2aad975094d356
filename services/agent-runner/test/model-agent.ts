import { lineariseTree } from "@mishap/guest/accessibility/linearise-tree";
import { createModelClient } from "@mishap/models/create-model-client";
import { Agent } from "@mishap/schemas/episodes/agent";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import sharp from "sharp";
import { expect } from "vitest";
import { createAgent } from "../src/agents/create-agent.ts";
import { briefing } from "./agent-fixtures.ts";

export function plainScreen(shade, size = briefing.screen) {
  const background = { r: shade, g: shade, b: shade };
  return sharp({ create: { ...size, channels: 3, background } })
    .png()
    .toBuffer();
}

const grey = await plainScreen(128);

/**
 * Has an agent play against the stand-in until the replies run out, with no desktop: every action succeeds
 * unless `errorOf` names a reason.
 */
export async function converse(settings, replies, options = {}) {
  const { screenshot = grey, screen = briefing.screen, xml = "<tree/>", errorOf = () => null, env } = options;
  const { instruction = briefing.instruction, mayAsk = false, answer } = options;
  const left = [...replies];
  await using server = await startModelServer(() => left.shift());
  const context = testCallContext();
  const parts = { env: { ...server.env, ...env?.(server.env) }, models: createModelClient(server.env) };
  const agent = createAgent(
    { agent: Agent.parse(settings) },
    { ...briefing, screen, instruction, mayAsk },
    parts,
    context,
  );
  const accessibilityTree = async () => ({ xml, table: await lineariseTree(xml ?? "<tree/>") });
  const turns = [];
  while (left.length > 0) {
    const results = (turns.at(-1)?.actions ?? []).map((action) => ({
      action,
      error: errorOf(action),
      ...(action.type === "ask" && { output: answer }),
      ...(action.type === "screenshot" && { screenshot }),
    }));
    turns.push(await agent.next({ step: turns.length + 1, screenshot, results, accessibilityTree }));
  }
  expect(server.violations).toEqual([]);
  return { turns, requests: server.requests, spending: context.spending };
}
