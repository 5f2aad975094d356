import type { Action } from "@mishap/schemas/episodes/action";
import type { OpenAiAgent } from "@mishap/schemas/episodes/agent";
import type { Decision } from "../episode-agent.ts";
import { readAction } from "../read-action.ts";
import { OpenAiAction } from "./openai-actions.ts";
import type { ComputerCall } from "./openai-reply.ts";

/** The calls' actions up to the first that cannot be read, unless a safety check holds them all back. */
export function readCalls(calls: ComputerCall[], policy: OpenAiAgent["safetyChecks"]): Decision {
  const sent = calls.flatMap(({ action, actions }) => (actions?.length ? actions : action ? [action] : []));
  const acknowledged = policy === "acknowledge";
  const safetyChecks = calls
    .flatMap((call) => call.pending_safety_checks ?? [])
    .map(({ id, code = null, message = null }) => ({ id, code, message, acknowledged }));
  if (safetyChecks.length > 0 && !acknowledged) {
    const names = safetyChecks.map(({ id, code }) => code ?? id).join(", ");
    return {
      actions: [],
      errors: [`Not run, because of a safety check: ${JSON.stringify(sent).slice(0, 2000).toWellFormed()}`],
      safetyChecks,
      ending: { stop: "blocked", reason: `The provider raised a safety check: ${names}` },
    };
  }

  const actions: Action[] = [];
  for (const action of sent) {
    const read = readAction(OpenAiAction, action);
    if ("fault" in read) return { actions, errors: [read.fault], safetyChecks };
    actions.push(read.value);
  }
  return { actions, safetyChecks };
}
