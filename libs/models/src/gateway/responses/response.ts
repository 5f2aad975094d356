import { z } from "zod";
import type { Answer } from "../../model-client.ts";
import type { ReplyReading, ToolCall } from "../exchange.ts";
import type { JsonObject } from "../json.ts";
import { type Fault, namedEvents } from "../served-api.ts";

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
type Item = z.infer<typeof Item>;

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

/** The reply's own id is not known yet, and comes with its last event. */
const begun = { id: "resp_0", object: "response", created_at: 0, status: "in_progress", output: [] };

export const openingEvent: string = namedEvents([
  { type: "response.created", response: begun, sequence_number: 0 },
]);

export function responseEvents(response: Response): string {
  const ending = response.status === "incomplete" ? "response.incomplete" : "response.completed";
  const events = [...response.output.flatMap(itemEvents), { type: ending, response }];
  return namedEvents(events.map((event, index) => ({ ...event, sequence_number: index + 1 })));
}

export function failureEvent({ status, message, code }: Fault): string {
  const error = { code: code ?? (status < 500 ? "invalid_prompt" : "server_error"), message };
  return namedEvents([
    { type: "response.failed", response: { ...begun, status: "failed", error }, sequence_number: 1 },
  ]);
}

type Event = { type: string } & JsonObject;

function itemEvents(item: Item, output_index: number): Event[] {
  const [empty, events] = piecesOf(item);
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
    ...events.map((event) => ({ ...event, output_index, item_id: item.id })),
    { type: "response.output_item.done", output_index, item },
  ];
}

/** The fields that are empty as an item opens, and the events that fill them. */
function piecesOf({ type, content, summary, name, arguments: json, input }: Item): [JsonObject, Event[]] {
  switch (type) {
    case "message":
      return [{ content: [] }, partEvents(content, "content_part", "content_index", "output_text")];
    case "reasoning":
      return [
        { summary: [] },
        partEvents(summary, "reasoning_summary_part", "summary_index", "reasoning_summary_text"),
      ];
    case "function_call":
      return [{ arguments: "" }, filling("function_call_arguments", "arguments", json, { name })];
    case "custom_tool_call":
      return [{ input: "" }, filling("custom_tool_call_input", "input", input)];
    default:
      return [{}, []];
  }
}

function partEvents(list: Item["content"], kind: string, indexName: string, textKind: string): Event[] {
  return (list ?? []).flatMap((part, index) => {
    const [filled, field] = part.type === "refusal" ? ["refusal", "refusal"] : [textKind, "text"];
    return [
      { type: `response.${kind}.added`, part: { ...part, [field]: "" } },
      ...filling(filled, field, part[field]),
      { type: `response.${kind}.done`, part },
    ].map((event) => ({ ...event, [indexName]: index }));
  });
}

function filling(kind: string, field: string, value: unknown, more: JsonObject = {}): Event[] {
  return [
    { type: `response.${kind}.delta`, delta: value },
    { type: `response.${kind}.done`, [field]: value, ...more },
  ];
}
