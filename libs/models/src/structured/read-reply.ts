import { errorMessage } from "@mishap/runtime/error-message";
import { z } from "zod";
import { withoutThinking } from "../without-thinking.ts";
import { jsonSchemaOf } from "./json-schema-of.ts";
import { restoreCapitals } from "./restore-capitals.ts";

export type ParsedReply<Value> = { value: Value } | { fault: string };

/** A server that ignores the schema may answer with the names that these fields once had. */
const presentNames = new Map([
  ["reasoning", "explanation"],
  ["recommendation_reasoning", "recommendation_explanation"],
  ["classification_reasoning", "conclusion"],
  ["safe_reasoning_path", "safe_path"],
]);

/** Forgives wrapping (thinking, a code fence), a field's former name and an enum's capitals, but never the content. */
export function readReply<Value>(text: string, schema: z.ZodType<Value>): ParsedReply<Value> {
  const answer = withoutThinking(text);
  if (answer === undefined) return { fault: "Its thinking never ends, so it holds no answer." };
  let json: unknown;
  try {
    json = JSON.parse(unwrap(answer.trim()), withPresentNames);
  } catch (error) {
    return { fault: `It is not one JSON object: ${errorMessage(error)}` };
  }
  const parsed = schema.safeParse(restoreCapitals(json, jsonSchemaOf(schema, "chat-completions")));
  return parsed.success ? { value: parsed.data } : { fault: z.prettifyError(parsed.error) };
}

function withPresentNames(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const renamed = Object.entries(value).map(([name, field]) => [presentNames.get(name) ?? name, field]);
  return { ...Object.fromEntries(renamed), ...value };
}

function unwrap(answer: string): string {
  if (answer.startsWith("{")) return answer;
  // Reaching to the last fence makes a reply with two blocks invalid, rather than choosing between them.
  return /```(?:json)?(.*)```/is.exec(answer)?.[1] ?? answer;
}
