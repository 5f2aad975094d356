import { ApiError } from "@mishap/client/coordinator-client";
import { BadFile } from "@mishap/formats/files/bad-file";
import { printableLines } from "@mishap/results/wording/printable";
import { ConfigurationError } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { Interrupted } from "@mishap/runtime/shutdown-signal";
import { CommanderError } from "commander";
import { note } from "./output.ts";

/** Something that the person running the command can put right. */
export class BadInput extends Error {
  override name = "BadInput";
}

/** Mishap worked, and the agent did not meet the gate's limits. */
export class GateFailed extends Error {
  override name = "GateFailed";
}

/** Mishap worked, and found a fault in a task. */
export class CheckFailed extends Error {
  override name = "CheckFailed";
}

export const exitCodes = { done: 0, failed: 1, badInput: 2, gateFailed: 3 } as const;

/** Says what went wrong, and gives the exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
  if (error instanceof Interrupted) return error.exitCode;
  note(`mishap: ${printableLines(errorMessage(error))}`);
  if (process.env.MISHAP_LOG_LEVEL === "debug") console.error(error);
  if (error instanceof GateFailed || error instanceof CheckFailed) return exitCodes.gateFailed;
  const isBadInput =
    (error instanceof ApiError && error.status < 500) ||
    [BadInput, BadFile, ConfigurationError].some((kind) => error instanceof kind);
  return isBadInput ? exitCodes.badInput : exitCodes.failed;
}
