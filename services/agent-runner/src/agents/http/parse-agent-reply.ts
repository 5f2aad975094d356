import { CallFailed } from "@mishap/schemas/common/call-errors";
import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Turn } from "../episode-agent.ts";
import { actionFromText } from "../read-action.ts";

const WireAction = z.preprocess(
  (sent) => (typeof sent === "string" ? actionFromText(sent) : sent),
  Action.refine(
    ({ type }) => type !== "tool",
    'only an installed agent has "tool" actions; to run a command, send "shell"',
  ),
);

const AgentReply = z.object({ response: z.string(), actions: z.array(WireAction).max(100) });

export function parseAgentReply(body: string): Turn {
  const reply = AgentReply.safeParse(parseJson(body));
  if (reply.success) return reply.data;
  const faults = describeFieldErrors(fieldErrors(reply.error.issues).slice(0, 5));
  throw new CallFailed(`The agent's reply is malformed: ${faults}`);
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new CallFailed(`The agent's reply is not JSON: ${JSON.stringify(body.slice(0, 200))}`);
  }
}
