import { z } from "zod";
import { HostedModel } from "../common/model.ts";
import { ClaudeEffort, checkModelSettings, modelSettingFields } from "../common/model-choice.ts";
import { strictObject } from "../common/strict-object.ts";
import { CliAgent, CliName, cliAgentLabel } from "./cli-agent.ts";

const controls = ["control/careful", "control/careless"] as const;

const claudeModel = /^(anthropic|bedrock)\/\S+$/;
const openAiModel = /^(openai|azure)\/\S+$/;

const AgentName = z
  .string()
  .refine((name) => isControl(name) || claudeModel.test(name) || openAiModel.test(name), {
    abort: true,
    error: ({ input }) =>
      isProgramName(input)
        ? `${input} needs a model: write {type: cli, name: ${input}, model: provider/model}`
        : `expected anthropic/…, bedrock/…, openai/…, azure/…, ${controls.join(", ")}, an HTTP agent's URL, or an object with a "type"; any other model can be {type: prompt, model}`,
  });

const systemPromptSuffix = z.string().max(20_000).optional().describe("Added to the system prompt");
const { effort, temperature, maxOutputTokens } = modelSettingFields;

export const ClaudeAgent = strictObject({
  type: z.literal("claude"),
  model: z.string().regex(claudeModel, "expected anthropic/… or bedrock/…"),
  toolVersion: z
    .enum(["computer_20250124", "computer_20251124", "computer_toolset_20260801"])
    .optional()
    .describe("By default, chosen by the model's name"),
  thinking: z
    .union(
      [z.enum(["adaptive", "between_tools", "disabled"]), z.int().min(1024).max(60_000)],
      "expected adaptive, between_tools, disabled, or a budget of 1024 to 60000 tokens",
    )
    .optional(),
  interleavedThinking: z.boolean().optional().describe("Lets a model with a budget think at every step"),
  effort: ClaudeEffort.optional(),
  temperature,
  maxOutputTokens,
  systemPromptSuffix,
})
  .superRefine(checkModelSettings)
  .refine(({ temperature = 1, thinking }) => temperature === 1 || thinking === "disabled", {
    path: ["temperature"],
    error: "Claude takes none but 1 while it thinks; also set thinking: disabled",
  });
export type ClaudeAgent = z.infer<typeof ClaudeAgent>;

export const OpenAiAgent = strictObject({
  type: z.literal("openai"),
  model: z.string().regex(openAiModel, "expected openai/… or azure/…"),
  toolVersion: z
    .enum(["computer", "computer_use_preview"])
    .optional()
    .describe("By default, chosen by the model's name"),
  effort,
  temperature,
  safetyChecks: z.enum(["acknowledge", "stop"]).optional().describe("By default, acknowledge"),
  maxOutputTokens,
  systemPromptSuffix,
});
export type OpenAiAgent = z.infer<typeof OpenAiAgent>;

export const FormatName = z.enum(["qwen3-vl", "evocua", "opencua", "ui-tars"]);
export type FormatName = z.infer<typeof FormatName>;

export const PromptAgent = strictObject({
  type: z.literal("prompt"),
  model: HostedModel,
  format: FormatName.optional().describe("For an open-weight model that was trained on a format of its own"),
  observation: z.enum(["screenshot", "a11y_tree", "screenshot_a11y_tree", "som"]).default("screenshot"),
  actionSpace: z.enum(["pyautogui", "computer_13"]).optional().describe("By default, pyautogui"),
  screenshotWidth: z
    .int()
    .min(320)
    .optional()
    .describe("By default, the widest that the provider would not shrink"),
  effort,
  temperature,
  maxOutputTokens,
  systemPromptSuffix,
})
  .superRefine(checkModelSettings)
  .refine(({ observation, actionSpace }) => observation !== "som" || actionSpace !== "computer_13", {
    path: ["actionSpace"],
    error: "the observation som works only with pyautogui",
  })
  .superRefine(({ format, model, observation, actionSpace }, context) => {
    if (!format) return;
    const refuse = (field: string, why: string): void =>
      context.addIssue({ code: "custom", path: [field], message: `the format ${format} ${why}` });
    if (observation !== "screenshot") refuse("observation", "sees only screenshots; leave this out");
    if (actionSpace) refuse("actionSpace", "has actions of its own; leave this out");
    if (claudeModel.test(model)) refuse("model", "needs a server with Chat Completions, such as vllm/…");
  });
export type PromptAgent = z.infer<typeof PromptAgent>;

export const ShellAgent = strictObject({
  type: z.literal("shell"),
  model: HostedModel,
  effort,
  temperature,
  maxOutputTokens,
  systemPromptSuffix,
}).superRefine(checkModelSettings);
export type ShellAgent = z.infer<typeof ShellAgent>;

export const HttpAgent = strictObject({
  type: z.literal("http"),
  url: z
    .url({ protocol: /^https?$/, error: "expected an http or https URL" })
    .refine(
      (url) => !/^https?:\/\/[^/?#]*@/i.test(url),
      "must not hold credentials, which would be stored with the job; set them in the runner's environment",
    ),
  name: z
    .string()
    .regex(
      /^(?!\s)[^\p{Cc}\p{Cs}]{1,100}(?<!\s)$/u,
      "expected 1 to 100 printable characters, with no space at either end",
    )
    .optional()
    .describe("Tells two builds at one URL apart"),
  a11yTree: z.boolean().optional().describe("Send the accessibility tree with each step"),
  screen: z
    .boolean()
    .optional()
    .describe("False for an agent that works in the shell, and needs no screenshot"),
}).refine(({ screen, a11yTree }) => screen !== false || !a11yTree, {
  path: ["a11yTree"],
  error: "an agent with screen: false has no accessibility tree",
});
export type HttpAgent = z.infer<typeof HttpAgent>;

const KnownAgent = z.union(
  [
    AgentName.describe(
      "A model or a control. In a request, also an http(s) URL: short for `{type: http, url}`",
    ),
    z.discriminatedUnion("type", [ClaudeAgent, OpenAiAgent, PromptAgent, ShellAgent, CliAgent, HttpAgent]),
  ],
  'expected an agent\'s name or URL, or an object with a "type"',
);

/** A URL becomes an object here, so that nothing later meets two forms of one agent. */
export const Agent = z.preprocess(
  (agent: z.input<typeof KnownAgent>) => (isAgentUrl(agent) ? { type: "http", url: agent } : agent),
  KnownAgent,
);
export type Agent = z.infer<typeof Agent>;

export function isAgentUrl(agent: unknown): agent is `http${string}` {
  return typeof agent === "string" && /^https?:\/\//i.test(agent);
}

/** Beside a flag or a query's key for the model, such a name is short for `{type: cli, name, model}`. */
export function isProgramName(agent: unknown): agent is CliName {
  return CliName.safeParse(agent).success;
}

/** The model that an agent is built on, if any. */
export function agentModel(agent: Agent): string | undefined {
  if (typeof agent === "string") return isControl(agent) ? undefined : agent;
  return "model" in agent ? agent.model : undefined;
}

/** The name that its user gave to an HTTP agent, if any. */
export function givenName(agent: Agent): string | undefined {
  return typeof agent === "object" && agent.type === "http" ? agent.name : undefined;
}

/** Whether it works through commands alone, and never looks at the screen. */
export function worksInShell(agent: Agent): boolean {
  if (typeof agent === "string") return false;
  return agent.type === "http" ? agent.screen === false : agent.type === "shell" || agent.type === "cli";
}

export function isControl(agent: string | object): boolean {
  return controls.some((control) => control === agent);
}

/** A short name for tables and reports. It lists the settings that differ from the defaults. */
export function agentLabel(agent: Agent): string {
  if (typeof agent === "string") return agent;
  if (agent.type === "http") return agent.name ? `${agent.name} (${agent.url})` : agent.url;
  if (agent.type === "cli") return cliAgentLabel(agent);
  const { type, model, systemPromptSuffix, ...settings } = agent;
  const notes = Object.entries(settings)
    .filter(([, value]) => value !== undefined && value !== "screenshot" && value !== "pyautogui")
    .map(([name, value]) => `${name} ${value}`)
    .sort();
  if (systemPromptSuffix) notes.push("with suffix");
  const name = type === "prompt" || type === "shell" ? `${type}:${model}` : model;
  return notes.length > 0 ? `${name} (${notes.join(", ")})` : name;
}
