import type { RequestReading, ToolCall } from "@mishap/models/gateway/exchange";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Action, ActionOutcome } from "@mishap/schemas/episodes/action";
import type { Program } from "./programs/program.ts";

const OUTPUT_CHARACTERS = 30_000;
const ERROR_CHARACTERS = 1000;

export interface LoggedCall {
  id: string;
  action: Action;
  /** Filled in when a request brings the result. That of a sub-agent's task comes many steps later. */
  outcome: ActionOutcome;
  isAnswered: boolean;
}

/** The tool calls that a program was given, and what it later told its model of each. */
export class CallLog {
  readonly #program: Program;
  readonly #open = new Map<string, LoggedCall>();

  constructor(program: Program) {
    this.#program = program;
  }

  add({ id, name, arguments: input }: ToolCall): LoggedCall {
    const command = this.#program.shellCommand(name, parsed(input));
    const action: Action = command === undefined ? { type: "tool", name, input } : { type: "shell", command };
    const call = { id, action, outcome: { output: null, exitCode: null, error: null }, isAnswered: false };
    this.#open.set(id, call);
    return call;
  }

  /** Some servers give every call one id, so the last result counts. */
  noteResults({ toolResults }: RequestReading): void {
    for (const { callId, output, isError } of toolResults.toReversed()) {
      const call = this.#open.get(callId);
      if (!call) continue;
      const text = this.#program.withoutNotes?.(output) ?? output;
      Object.assign(call.outcome, this.#outcomeOf(call.action, text, isError));
      call.isAnswered = true;
      this.#open.delete(callId);
    }
  }

  /** A command that has an exit code ran, whatever the code. */
  #outcomeOf(action: Action, text: string, isError: boolean): ActionOutcome {
    const { output, exitCode = null } =
      action.type === "shell" ? this.#program.shellResult(text, isError) : { output: text };
    return isError && exitCode === null
      ? { output: null, exitCode, error: excerpt(output, ERROR_CHARACTERS) }
      : { output: excerpt(output, OUTPUT_CHARACTERS), exitCode, error: null };
  }
}

function parsed(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}
