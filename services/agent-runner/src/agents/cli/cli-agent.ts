import { openGateway } from "@mishap/models/gateway/open-gateway";
import type { RequestScope } from "@mishap/models/model-client";
import type { Environment } from "@mishap/runtime/environment";
import type { CliAgent } from "@mishap/schemas/episodes/cli-agent";
import type { ArrivingAgent, Briefing } from "../episode-agent.ts";
import { ProgramSession } from "./program-session.ts";
import { ProgramTurns } from "./program-turns.ts";
import { programOf } from "./programs/program-of.ts";
import { RelayLink } from "./relay/relay-link.ts";

export interface CliAgentParts {
  env: Environment;
  /** How long a program may ask its model nothing. */
  idleMs: number;
}

/** A real program inside the desktop. It reaches its model through the relay there, and the gateway here. */
export function cliAgent(
  agent: CliAgent,
  briefing: Briefing,
  { env, idleMs }: CliAgentParts,
  scope: RequestScope,
): ArrivingAgent {
  const program = programOf(agent);
  const gateway = openGateway(env, agent.model, scope);
  return {
    async moveInto(desktop) {
      const session = new ProgramSession(await RelayLink.open(desktop), program, gateway, idleMs);
      return new ProgramTurns(agent, briefing, program, session);
    },
  };
}
