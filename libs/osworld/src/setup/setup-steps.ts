import { GuestError } from "@mishap/guest/client/guest-errors";
import type { CommandResult } from "@mishap/guest/client/stock-replies";
import { sleep } from "@mishap/runtime/sleep";
import type { SetupParameters, SetupType } from "@mishap/schemas/tasks/setup-step";
import { closeTabs, openTabs, replaceHistory } from "./chrome/chrome-steps.ts";
import { executeStep } from "./execute-step.ts";
import { launchStep } from "./launch-step.ts";
import { type SetupContext, SetupFailed } from "./setup-context.ts";
import { verifiedStep } from "./verified-step.ts";

/** Resolves to the result of the step's command, if it has one that ended. */
export type StepRunner<Type extends SetupType> = (
  parameters: SetupParameters<Type>,
  context: SetupContext,
) => Promise<CommandResult | undefined> | Promise<void>;

/** A new kind of step needs its parameters in `setupParameters`, and an entry here. */
export const setupSteps: { [Type in SetupType]: StepRunner<Type> } = {
  execute: executeStep,
  command: executeStep,
  execute_with_verification: verifiedStep,
  launch: launchStep,

  open: ({ path }, { desktop }) => desktop.guest.openFile(path),

  async download({ files }, context) {
    for (const { url, path } of files) {
      await place(path, await context.downloads.get(url, context.signal), context);
    }
  },

  async upload_file({ files }, context) {
    for (const { blob, local_path, path } of files) {
      if (!blob || !(await context.blobs.has(blob))) {
        throw new SetupFailed(`${local_path ?? path} was not uploaded with the task`);
      }
      await place(path, await context.blobs.get(blob), context);
    }
  },

  sleep: ({ seconds }, { signal }) => sleep(seconds * 1000, signal),

  activate_window: windowStep("activateWindow"),
  close_window: windowStep("closeWindow"),
  change_wallpaper: ({ path }, { desktop }) => desktop.guest.changeWallpaper(path),

  chrome_open_tabs: openTabs,
  chrome_close_tabs: closeTabs,
  update_browse_history: replaceHistory,
};

async function place(path: string, content: Buffer, context: SetupContext): Promise<void> {
  await context.desktop.guest.upload(path, content);
  context.onFilePlaced?.(path, content);
}

/** The window may rightly be gone, so a refusal is no failure. */
function windowStep<Type extends "activate_window" | "close_window">(
  method: "activateWindow" | "closeWindow",
): StepRunner<Type> {
  return async ({ window_name, strict, by_class }, { desktop, logger, watcher }) => {
    try {
      await desktop.guest[method](window_name, { strict, byClass: by_class });
    } catch (error) {
      if (!(error instanceof GuestError)) throw error;
      logger.info({ window: window_name, reason: error.message }, "window step was refused");
      watcher?.refused(error.message);
    }
  };
}
