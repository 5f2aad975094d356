import { randomUUID } from "node:crypto";
import type { JsonObject } from "@mishap/runtime/json-in";
import { type EventStream, namedEvents } from "../served-api.ts";
import type { Item, Response } from "./response.ts";

type Event = { type: string } & JsonObject;

export function responseStream(): EventStream<Response> {
  // The provider's id is not known when the stream opens, and clients refuse one that changes.
  const id = `resp_${randomUUID().replaceAll("-", "")}`;
  const created_at = Math.floor(Date.now() / 1000);
  const begun = { id, object: "response", created_at, status: "in_progress", output: [] };
  const afterOpening = (events: Event[]): string =>
    namedEvents(events.map((event, index) => ({ ...event, sequence_number: index + 1 })));
  return {
    opening: namedEvents([{ type: "response.created", response: begun, sequence_number: 0 }]),
    // Not a comment, which Codex would take for silence.
    keepAlive: namedEvents([{ type: "keepalive" }]),
    reply(response) {
      const type = response.status === "incomplete" ? "response.incomplete" : "response.completed";
      // An item's events refer to it by an id, which a call need not have.
      const output = response.output.map((item, index) => ({ ...item, id: item.id ?? `item_${id}${index}` }));
      return afterOpening([...output.flatMap(itemEvents), { type, response: { ...response, id, output } }]);
    },
    fault({ status, message, code }) {
      const error = { code: code ?? (status < 500 ? "invalid_prompt" : "server_error"), message };
      return afterOpening([{ type: "response.failed", response: { ...begun, status: "failed", error } }]);
    },
  };
}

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
