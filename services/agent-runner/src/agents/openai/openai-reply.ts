import { z } from "zod";
import { closingAction } from "../asking/in-words.ts";
import { INFEASIBLE } from "../computer-tool/working-rules.ts";
import type { Briefing, Decision } from "../episode-agent.ts";
import { lastWords, strayCalls } from "../unusable-replies.ts";

const ComputerCall = z.object({
  call_id: z.string(),
  action: z.unknown().optional(),
  actions: z.array(z.unknown()).nullish(),
  pending_safety_checks: z
    .array(z.object({ id: z.string(), code: z.string().nullish(), message: z.string().nullish() }))
    .nullish(),
});
export type ComputerCall = z.infer<typeof ComputerCall>;

const parts = z
  .array(z.looseObject({ text: z.string().optional(), refusal: z.string().optional() }))
  .nullish();
const Item = z.looseObject({
  type: z.string(),
  summary: parts,
  content: parts,
  phase: z.string().nullish(),
  status: z.string().nullish(),
});

/** Loose, since the items must go back exactly as they came. */
export const OpenAiReply = z.looseObject({
  status: z.string(),
  output: z.array(
    Item.refine((item) => item.type !== "computer_call" || ComputerCall.safeParse(item).success),
  ),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
});
export type OpenAiReply = z.infer<typeof OpenAiReply>;

// The preview model often gives up in its own words. "Impossible" alone may describe what it has achieved.
const givingUp = /\b([iu]nfeasible|not feasible|cannot be done|(task|request|this|that) is impossible)\b/i;

/** Undefined only for a reply that is complete, as is every item in it. */
export function unfinishedBecause({ status, incomplete_details, output }: OpenAiReply): string | undefined {
  if (incomplete_details?.reason) return incomplete_details.reason;
  if (status !== "completed") return status;
  return output.some((item) => item.status === "incomplete") ? "an incomplete item" : undefined;
}

export function computerCalls({ output }: OpenAiReply): ComputerCall[] {
  return output.filter(({ type }) => type === "computer_call").map((item) => ComputerCall.parse(item));
}

export function wordsOf({ output }: OpenAiReply): string {
  const all = output.flatMap(({ summary, content }) => [...(summary ?? []), ...(content ?? [])]);
  return all.flatMap(({ text, refusal }) => text || refusal || []).join("\n\n");
}

export function isRefusal({ output }: OpenAiReply): boolean {
  return output.some(({ content }) => content?.some(({ refusal }) => refusal !== undefined));
}

/** How the model closes its work, if it does. Reasoning and commentary close nothing. */
export function closing({ output }: OpenAiReply, briefing: Briefing): Decision | undefined {
  const messages = output.filter(({ type, phase }) => type === "message" && phase !== "commentary");
  const said = lastWords(messages.flatMap(({ content }) => content ?? []).map(({ text }) => text));
  if (!said) return undefined;
  const action = closingAction(said, briefing);
  // "That cannot be done without deleting them. Shall I?" has not given up.
  const givesUp = said.includes(INFEASIBLE) || (action.type === "done" && givingUp.test(said));
  return { actions: [givesUp ? { type: "fail" } : action], errors: strayCalls(said) };
}
