import { shortCost } from "@mishap/results/wording/describe-job";
import { printable, printableLines } from "@mishap/results/wording/printable";
import { jsonIn } from "@mishap/runtime/json-in";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import { z } from "zod";
import { fields, headedTable, paint, sections, titled } from "./layout.ts";

/** Deeper values are printed as JSON. */
const MAX_DEPTH = 20;

export function renderRequests(requests: ModelRequest[]): string {
  const rows = requests.map((request) => ({
    Request: request.id,
    Role: request.role,
    Model: request.model,
    Episode: request.episodeId ?? "",
    Answer: answerOf(request),
    "Tokens in/out": request.usage ? `${request.usage.inputTokens}/${request.usage.outputTokens}` : "",
    Cost: costOf(request),
  }));
  return headedTable(rows).join("\n") || "No model requests. The controls and `rules` make none.";
}

export function renderRequest(request: ModelRequest, sent: unknown, received: unknown): string {
  const { id, jobId, episodeId, call, role, model, createdAt, failure } = request;
  return sections(
    [
      `${paint("bold", `Request ${id}`)}  ${printable(`${role}, ${model}`)}`,
      ...fields({
        Job: jobId,
        Episode: episodeId,
        Call: call,
        Time: createdAt,
        Answer: answerOf(request),
        Failure: failure,
        Cost: costOf(request),
      }),
    ],
    titled("Sent", sent === null ? ["(not stored)"] : outline(sent)),
    titled(
      "Received",
      received === null ? ["(nothing is stored)"] : outline(streamEvents(received) ?? received),
    ),
  );
}

function answerOf({ status, request, httpStatus, failure }: ModelRequest): string {
  if (status !== "settled") return status;
  if (httpStatus === null) return request === null && failure === null ? "not stored" : "none";
  return failure === null ? String(httpStatus) : `${httpStatus}, failed`;
}

function costOf({ costUsd, assumed }: ModelRequest): string {
  return shortCost({ costUsd, assumedCostUsd: 0 }) + (assumed ? " (assumed)" : "");
}

/** Any API's JSON, with its texts in lines. Those are marked, so that none can pose as a field. */
function outline(value: unknown, depth = 0): string[] {
  if (typeof value === "string")
    return printableLines(value)
      .split("\n")
      .map((line) => `| ${line}`);
  if (isShort(value) || depth > MAX_DEPTH) return [printable(JSON.stringify(value))];
  if (Array.isArray(value))
    return value.flatMap((item) =>
      outline(item, depth + 1).map((line, index) => `${index ? " " : "-"} ${line}`),
    );
  return Object.entries(value as object).flatMap(([name, field]) => {
    const label = paint("dim", `${printable(name)}:`);
    if (isShort(field))
      return `${label} ${printable(typeof field === "string" ? field : JSON.stringify(field))}`;
    return [label, ...outline(field, depth + 1).map((line) => `  ${line}`)];
  });
}

function isShort(value: unknown): boolean {
  if (typeof value === "string") return !value.includes("\n");
  if (typeof value !== "object" || value === null) return true;
  const isFlat = Object.values(value).every((field) => typeof field !== "object");
  return (
    isFlat && (Array.isArray(value) || Object.keys(value).length === 0) && JSON.stringify(value).length <= 80
  );
}

const Delta = z.object({
  type: z.literal("content_block_delta"),
  index: z.int(),
  delta: z.record(z.string(), z.string()),
});

/** The events of a streamed reply, with the pieces of each block joined. Undefined for anything else. */
function streamEvents(body: unknown): unknown[] | undefined {
  if (typeof body !== "string" || !body.startsWith("event:")) return undefined;
  const events: unknown[] = [];
  let open: z.infer<typeof Delta> | undefined;
  for (const [, data = ""] of body.matchAll(/(?:^|\n)data: ?([^\r\n]*)/g)) {
    const event = jsonOrText(data);
    const piece = Delta.safeParse(event).data;
    if (piece && open?.index === piece.index && open.delta.type === piece.delta.type) {
      for (const [name, text] of Object.entries(piece.delta))
        if (name !== "type") open.delta[name] = (open.delta[name] ?? "") + text;
      continue;
    }
    open = piece;
    events.push(piece ?? event);
  }
  return events;
}

export function jsonOrText(text: string): unknown {
  return jsonIn(text, text);
}
