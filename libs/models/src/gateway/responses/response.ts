import { z } from "zod";
import type { Answer } from "../../model-client.ts";
import type { ReplyReading, ToolCall } from "../exchange.ts";

const optionalText = z.string().nullish();
const parts = z
  .array(z.looseObject({ type: z.string(), text: optionalText, refusal: optionalText }))
  .nullish();
const Item = z.looseObject({
  type: z.string(),
  id: optionalText,
  status: optionalText,
  call_id: optionalText,
  name: optionalText,
  summary: parts,
  content: parts,
});
export type Item = z.infer<typeof Item>;

/** Loose, since the items must come back exactly as they went. A compaction has no status. */
export const Response = z.looseObject({
  status: z.string().optional(),
  output: z.array(Item),
  incomplete_details: z.object({ reason: optionalText }).nullish(),
});
export type Response = z.infer<typeof Response>;

/** A search for tools that the provider ran itself has no `call_id`. */
export function isCall({ type, call_id }: Item): boolean {
  return type.endsWith("_call") && typeof call_id === "string";
}

export function readResponse(response: Response): ReplyReading {
  const { output } = response;
  const wordsOf = (wanted: string): string =>
    output
      .filter(({ type }) => type === wanted)
      .flatMap(({ summary, content }) => [...(summary ?? []), ...(content ?? [])])
      .flatMap(({ text, refusal }) => text || refusal || [])
      .join("\n\n");
  return {
    text: wordsOf("message"),
    thinking: wordsOf("reasoning"),
    toolCalls: output.filter(isCall).map(callOf),
    ...endingOf(response),
  };
}

/** A deployment's name may hide that it reasons. Its reasoning is then not sealed, and an item's id would refer to it. */
export function replayableItems({ output }: Response): Item[] {
  const isWhole = output.every((item) => item.type !== "reasoning" || item.encrypted_content);
  return isWhole ? output : output.flatMap(({ id, ...item }) => (item.type === "reasoning" ? [] : item));
}

function callOf(item: Item): ToolCall {
  const given = item.arguments ?? item.input ?? item.action ?? item.operation ?? "";
  return {
    id: item.call_id ?? "",
    name: item.name ?? item.type.replace(/_call$/, ""),
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  };
}

function endingOf({ status = "completed", incomplete_details, output }: Response): Omit<Answer, "text"> {
  const reason = incomplete_details?.reason;
  if (reason === "content_filter") return { finish: "filtered", cause: reason };
  if (output.some(({ content }) => content?.some(({ refusal }) => refusal))) return { finish: "refused" };
  if (reason === "max_output_tokens") return { finish: "truncated" };
  if (reason || status !== "completed") return { finish: "unfinished", cause: reason ?? status };
  const isCut = output.some((item) => item.status === "incomplete");
  return isCut ? { finish: "unfinished", cause: "an incomplete item" } : { finish: "complete" };
}
