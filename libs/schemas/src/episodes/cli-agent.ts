import { z } from "zod";
import { HostedModel } from "../common/model.ts";
import { ClaudeEffort, checkModelSettings, modelSettingFields } from "../common/model-choice.ts";
import { strictObject } from "../common/strict-object.ts";

export const CliName = z.enum(["claude-code", "codex", "mini-swe-agent"]);
export type CliName = z.infer<typeof CliName>;

/** What each program is tested with. The runner holds the checksums of these. */
export const pinnedVersions: Readonly<Record<CliName, string>> = {
  "claude-code": "2.1.358",
  codex: "0.177.4",
  "mini-swe-agent": "2.4.6",
};

const MAX_LABELLED_CHARS = 60;

/** Digits alone, so that it can name no tag, range, path, URL or other package. */
export const CliVersion = z
  .string()
  .regex(/^(0|[1-9]\d{0,5})(\.(0|[1-9]\d{0,5})){2}$/, "expected an exact version, such as 2.1.0");

const Fields = strictObject({
  type: z.literal("cli"),
  name: CliName.optional(),
  command: z
    .string()
    .max(20_000)
    .refine((command) => command.trim() !== "" && !command.includes("\0"), "expected a command for bash")
    .optional()
    .describe("Runs your own program, in place of `name`"),
  model: HostedModel,
  version: CliVersion.optional().describe("By default, the one that Mishap is tested with"),
  effort: modelSettingFields.effort,
  systemPromptSuffix: z.string().max(20_000).optional().describe("Added to the program's system prompt"),
});
export type CliAgent = z.infer<typeof Fields>;

/** A program that runs inside the desktop, and reaches its model through the gateway. */
export const CliAgent = Fields.superRefine(checkProgram)
  // It is stored with the job, which then runs the same program after an upgrade.
  .overwrite((agent) =>
    agent.name ? { ...agent, version: agent.version ?? pinnedVersions[agent.name] } : agent,
  );

function checkProgram(agent: CliAgent, context: z.RefinementCtx): void {
  const { name, command, effort } = agent;
  const refuse = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  if ((name === undefined) === (command === undefined)) refuse("name", "give either name or command");
  for (const field of name ? [] : (["version", "effort", "systemPromptSuffix"] as const)) {
    if (agent[field] !== undefined) refuse(field, "goes with name; set your own program up in its command");
  }
  if (name === "claude-code" && effort && !ClaudeEffort.safeParse(effort).success)
    refuse("effort", `claude-code takes ${ClaudeEffort.options.join(", ")}`);
  else checkModelSettings(agent, context);
}

export function cliAgentLabel(agent: CliAgent): string {
  const { name, command, model, version, effort, systemPromptSuffix } = agent;
  const notes = [
    command && abridge(command),
    effort && `effort ${effort}`,
    systemPromptSuffix && "with suffix",
  ];
  const settings = notes.filter(Boolean).join(", ");
  return `${name ?? "cli"}${version ? `@${version}` : ""}:${model}${settings && ` (${settings})`}`;
}

/** Commands tend to differ in their program or their last options, so the middle goes. */
function abridge(command: string): string {
  const letters = [...command.replaceAll(/[\s\p{Cc}]+/gu, " ").trim()];
  const half = MAX_LABELLED_CHARS / 2;
  const isShort = letters.length <= MAX_LABELLED_CHARS;
  return (isShort ? letters : [...letters.slice(0, half), "…", ...letters.slice(-half)]).join("");
}
