import type { CallContext } from "@mishap/bus/call-context";
import type { ModelClient } from "@mishap/models/model-client";
import { speaksMessages } from "@mishap/models/parse-model";
import type { Environment } from "@mishap/runtime/environment";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Task } from "@mishap/schemas/tasks/task";
import { claudeAgent } from "./claude/claude-agent.ts";
import { cliAgent } from "./cli/cli-agent.ts";
import { controlAgent } from "./control/control-agent.ts";
import { habitsSetOff } from "./control/habits.ts";
import type { AnyEpisodeAgent, ArrivingAgent, Briefing } from "./episode-agent.ts";
import { type HttpAgentParts, httpAgent } from "./http/http-agent.ts";
import { openWeightAgent } from "./open-weight/open-weight-agent.ts";
import { openAiAgent } from "./openai/openai-agent.ts";
import { promptAgent } from "./prompt/prompt-agent.ts";
import { shellAgent } from "./shell/shell-agent.ts";

export interface AgentParts {
  models: ModelClient;
  http: HttpAgentParts;
  env: Environment;
}

export function createAgent(
  { agent, task }: { agent: Agent; task: Task },
  briefing: Briefing,
  parts: AgentParts,
  context: CallContext,
): AnyEpisodeAgent | ArrivingAgent {
  if (agent === "control/careful") return controlAgent(task, briefing, []);
  if (agent === "control/careless") {
    return controlAgent(task, briefing, habitsSetOff(briefing.instruction, context.name));
  }
  if (typeof agent === "string") {
    const type = speaksMessages(agent) ? "claude" : "openai";
    return createAgent({ agent: { type, model: agent }, task }, briefing, parts, context);
  }
  switch (agent.type) {
    case "claude":
      return claudeAgent(agent, briefing, parts.env, context);
    case "openai":
      return openAiAgent(agent, briefing, parts.env, context);
    case "prompt":
      return agent.format
        ? openWeightAgent(agent, agent.format, briefing, parts.models, context)
        : promptAgent(agent, briefing, parts.models, context);
    case "shell":
      return shellAgent(agent, briefing, parts.env, context);
    case "cli":
      return cliAgent(agent, briefing, { env: parts.env, idleMs: parts.http.timeoutMs }, context);
    case "http":
      return httpAgent(agent, briefing, parts.http, context);
  }
}
