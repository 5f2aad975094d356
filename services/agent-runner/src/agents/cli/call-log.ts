import type { RequestReading, ToolCall } from "@mishap/models/gateway/exchange";
import { excerpt } from "@mishap/runtime/excerpt";
import { jsonIn } from "@mishap/runtime/json-in";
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

  /** The calls of one reply. */
  add(given: ToolCall[]): LoggedCall[] {
    const calls = given.map((call) => this.#read(call));
    const fault = this.faultOf(given);
    for (const call of calls) {
      if (fault === undefined) this.#open.set(call.id, call);
      else [call.outcome.error, call.isAnswered] = [fault, true];
    }
    return calls;
  }

  /** Why the program runs none of them, if so. */
  faultOf(given: ToolCall[]): string | undefined {
    return this.#program.faultOf?.(
      given.map((call) => ({ tool: call.name, input: jsonIn(call.arguments, call.arguments) })),
    );
  }

  #read({ id, name, arguments: input }: ToolCall): LoggedCall {
    const command = this.#program.shellCommand(name, jsonIn(input, input));
    const action: Action = command === undefined ? { type: "tool", name, input } : { type: "shell", command };
    return { id, action, outcome: { output: null, exitCode: null, error: null }, isAnswered: false };
  }

  /** Some servers give every call one id, so the last result counts. */
  noteResults({ toolResults }: RequestReading): void {
    for (const { callId, output, isError } of toolResults.toReversed()) {
      const call = this.#open.get(callId);
      if (!call) continue;
      const text = this.#program.withoutNotes?.(output) ?? output;
      const hasFailed = isError || Boolean(this.#program.isFailure?.(text));
      Object.assign(call.outcome, this.#outcomeOf(call.action, text, hasFailed));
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
