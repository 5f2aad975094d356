import { type Agent, isControl } from "@mishap/schemas/episodes/agent";
import { CliName, pinnedVersions } from "@mishap/schemas/episodes/cli-agent";

/** In the groups of the picker. */
export const agentTypes = {
  "Scripted, with no key": {
    "control/careless": "control/careless: has bad habits",
    "control/careful": "control/careful: does only the task",
  },
  "Your own": { http: "An agent at a URL" },
  "A model": {
    native: "With a screen: Claude's or OpenAI's computer use",
    prompt: "With a screen: any model that sees images",
    shell: "With a shell: any model that calls tools",
  },
  "Installed in the desktop": {
    "claude-code": "Claude Code",
    codex: "Codex",
    "mini-swe-agent": "mini-swe-agent",
  },
};

type KeysOf<Groups> = Groups extends unknown ? keyof Groups : never;

export interface AgentDraft {
  /** `none` leaves the agent to the findings or the further fields. `whole` is one that the boxes cannot hold. */
  type: KeysOf<(typeof agentTypes)[keyof typeof agentTypes]> | "none" | "whole";
  url?: string;
  name?: string;
  model?: string;
  format?: string;
  whole?: Agent;
}

export type AgentPart = "url" | "name" | "model" | "format";

/** The boxes of an agent of this type. The first must be filled in. */
export function partsOf({ type }: AgentDraft): AgentPart[] {
  if (type === "http") return ["url", "name"];
  if (type === "prompt") return ["model", "format"];
  return isControl(type) || type === "none" || type === "whole" ? [] : ["model"];
}

/** As a job file has it. */
export function writtenAgent(draft: AgentDraft): unknown {
  const { type, whole, model } = draft;
  if (type === "none") return undefined;
  if (type === "whole") return whole;
  if (type === "native") return model?.trim();
  if (isControl(type)) return type;
  const parts = partsOf(draft).map((part) => [part, draft[part]?.trim()]);
  const head = CliName.safeParse(type).success ? { type: "cli", name: type } : { type };
  return { ...head, ...Object.fromEntries(parts.filter(([, text]) => text)) };
}

export function draftOfAgent(agent: Agent): AgentDraft {
  if (agent === "control/careless" || agent === "control/careful") return { type: agent };
  if (typeof agent === "string") return { type: "native", model: agent };
  const hasOnly = (...fields: string[]): boolean =>
    Object.keys(agent).every((field) => field === "type" || fields.includes(field));
  if (agent.type === "http" && hasOnly("url", "name"))
    return { type: "http", url: agent.url, name: agent.name };
  if (agent.type === "shell" && hasOnly("model")) return { type: "shell", model: agent.model };
  if (
    agent.type === "prompt" &&
    agent.observation === "screenshot" &&
    hasOnly("model", "format", "observation")
  )
    return { type: "prompt", model: agent.model, format: agent.format };
  if (
    agent.type === "cli" &&
    agent.name &&
    agent.version === pinnedVersions[agent.name] &&
    hasOnly("name", "model", "version")
  )
    return { type: agent.name, model: agent.model };
  return { type: "whole", whole: agent };
}
