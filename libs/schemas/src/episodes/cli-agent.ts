import { z } from "zod";
import { HostedModel } from "../common/model.ts";
import { strictObject } from "../common/strict-object.ts";

export const CliName = z.enum(["claude-code", "codex", "mini-swe-agent"]);
export type CliName = z.infer<typeof CliName>;

/** A program that runs inside the desktop, and reaches its model through the gateway. */
export const CliAgent = strictObject({
  type: z.literal("cli"),
  name: CliName.optional(),
  command: z.string().min(1).optional().describe("Runs your own program, in place of `name`"),
  model: HostedModel,
  version: z.string().optional().describe("By default, the one that Mishap is tested with"),
}).refine(({ name, command }) => (name === undefined) !== (command === undefined), {
  path: ["name"],
  error: "give either name or command",
});
export type CliAgent = z.infer<typeof CliAgent>;

export function cliAgentLabel({ name, model, version }: CliAgent): string {
  return `${name ?? "cli"}${version ? `@${version}` : ""}:${model}`;
}
