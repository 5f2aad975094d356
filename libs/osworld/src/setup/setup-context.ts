import type { BlobStore } from "@mishap/blobs/blob-store";
import type { CommandResult } from "@mishap/guest/client/stock-replies";
import type { Desktop } from "@mishap/guest/desktop";
import type { Logger } from "@mishap/runtime/logger";
import type { SetupStep } from "@mishap/schemas/tasks/setup-step";

export interface EndedCommand extends CommandResult {
  /** Where the task has it, such as `config[2]`. */
  step: string;
  command: string;
}

/** Follows steps for a person to read. All but `began` are about the step that began last. */
export interface StepWatcher {
  began(step: string, written: SetupStep): void;
  /** Once for each time that its command runs. */
  ran(result: CommandResult, wasCodeAwaited?: boolean): void;
  /** The guest would not do it, and that is no failure. */
  refused(reason: string): void;
  ended(status: "done" | "failed"): void;
}

/** What setup steps and the scorer work with. It lasts for one desktop. */
export interface SetupContext {
  desktop: Desktop;
  blobs: BlobStore;
  downloads: { get(url: string, signal: AbortSignal): Promise<Buffer> };
  signal: AbortSignal;
  logger: Logger;
  /** What steps saved under their `stdout` and `stderr` names, for the `cache_file` getter. */
  savedOutput: Map<string, string>;
  /** Told of each file that a step puts on the guest. */
  onFilePlaced?(path: string, content: Buffer): void;
  /** Told how each command of a step or a getter ended. What it throws ends the setup or the scoring. */
  onCommandEnded?(ended: EndedCommand): void;
  /** Told each metric's score, and what it compared if it is one of Mishap's own. */
  onCompared?(comparison: { metric: string; score: number; result?: unknown; expected?: unknown }): void;
  watcher?: StepWatcher;
}

/** The task cannot be set up as written. Another desktop would not help. */
export class SetupFailed extends Error {
  override name = "SetupFailed";
}
