import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Memory } from "./memory.ts";
import { demand } from "./wire.ts";

export const ToolName = z.string().regex(/^[\w-]{1,128}$/);

/** A tool's result, which each API takes as a string or as parts. */
export const outputText = (output = ""): string =>
  typeof output === "string" ? output : output.flatMap((part) => part.text ?? []).join("\n");

/** Every API wants one result for each call, and none besides. */
export function checkAnswered(callIds: string[], results: { callId: string }[]) {
  const answered = results.map(({ callId }) => callId);
  demand(
    isDeepStrictEqual(callIds.toSorted(), answered.toSorted()),
    `Each tool call needs one result: the calls are [${callIds}], and the results are for [${answered}]`,
  );
}

/** The scripted calls, each with an id, and with its input as the text that OpenAI's APIs give. */
export function issueCalls({ calls = [] }, memory: Memory, kind = "call") {
  return calls.map((call) => ({
    ...call,
    id: memory.newId(kind),
    text: typeof call.input === "string" ? call.input : JSON.stringify(call.input),
  }));
}
