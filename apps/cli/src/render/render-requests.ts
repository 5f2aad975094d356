import { readStream } from "@mishap/results/conversation/read-stream";
import { describeAnswer, describeRequestCost } from "@mishap/results/wording/episodes/describe-requests";
import { printable, printableLines } from "@mishap/results/wording/printable";
import { jsonIn } from "@mishap/runtime/json-in";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import { fields, headedTable, paint, sections, titled } from "./layout.ts";

/** Deeper values are printed as JSON. */
const MAX_DEPTH = 20;

export function renderRequests(requests: ModelRequest[]): string {
  const rows = requests.map((request) => ({
    Request: request.id,
    Role: request.role,
    Model: request.model,
    Episode: request.episodeId ?? "",
    Answer: describeAnswer(request),
    "Tokens in/out": request.usage ? `${request.usage.inputTokens}/${request.usage.outputTokens}` : "",
    Cost: describeRequestCost(request),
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
        Answer: describeAnswer(request),
        Failure: failure,
        Cost: describeRequestCost(request),
      }),
    ],
    titled("Sent", sent === null ? ["(not stored)"] : outline(sent)),
    titled(
      "Received",
      received === null
        ? ["(nothing is stored)"]
        : outline((typeof received === "string" && readStream(received)) || received),
    ),
  );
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

export function jsonOrText(text: string): unknown {
  return jsonIn(text, text);
}
