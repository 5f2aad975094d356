import type { ToolCall } from "@mishap/models/gateway/exchange";
import type { ToolResult } from "@mishap/models/tools/tool-history";
import { excerpt } from "@mishap/runtime/excerpt";
import { objectIn } from "@mishap/runtime/json-in";
import type { Action } from "@mishap/schemas/episodes/action";
import type { ActionResult } from "../episode-agent.ts";
import { readAction } from "../read-action.ts";
import { notRun } from "../unusable-replies.ts";
import { tools } from "./shell-prompt.ts";

export interface ReadCall {
  id: string;
  action?: Action;
  /** Why it cannot be read. */
  fault?: string;
}

/** Calls after one that cannot be read get no action: they may depend on it. */
export function readCalls(calls: ToolCall[]): ReadCall[] {
  let halted = false;
  return calls.map((call) => {
    if (halted) return { id: call.id };
    const read = readCall(call);
    halted = "fault" in read;
    return { id: call.id, ...("fault" in read ? read : { action: read.value }) };
  });
}

function readCall(call: ToolCall): { value: Action } | { fault: string } {
  const written = excerpt(call.arguments, 300).toWellFormed();
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(", ");
    return {
      fault: `There is no tool ${JSON.stringify(call.name.slice(0, 100))}, to call with ${written}. Use ${names}`,
    };
  }
  const given = objectIn(call.arguments);
  return given
    ? readAction(tool.action, given)
    : { fault: `The arguments are not a JSON object: ${written}` };
}

/** For the step: why a call cannot be read, and what that has held back. */
export function faultsOf(read: ReadCall[], calls: ToolCall[]): string[] {
  return read.flatMap(({ fault }, index) => {
    if (fault === undefined) return [];
    const held = calls.slice(index + 1).map(({ name, arguments: given }) => `${name} ${given}`);
    return [fault, ...notRun("after that call", held)];
  });
}

/** `results` are those of the calls that had an action, which come first. */
export function answerCalls(calls: ReadCall[], results: ActionResult[]): ToolResult[] {
  return calls.map(({ id, fault = "Not run: an earlier call could not be read" }, index) => {
    const { output = "", exitCode, error }: Omit<ActionResult, "action"> = results[index] ?? { error: fault };
    const status = error ?? (exitCode === undefined ? undefined : `Exit code ${exitCode}`);
    const lines = [output.replace(/\n$/, ""), status && `[${status}]`];
    return { callId: id, text: lines.filter(Boolean).join("\n"), failed: error !== null };
  });
}
