import type { CallContext } from "@mishap/bus/call-context";
import { type SetOfMarks, setOfMarks } from "@mishap/guest/accessibility/set-of-marks";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import type { capture } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { CapturedState } from "@mishap/schemas/tasks/task-state";
import { requireServable } from "../lease/require-servable.ts";
import { withDesktop } from "../lease/with-desktop.ts";
import { readTree } from "../read-tree.ts";
import type { RunnerParts } from "../runner-parts.ts";
import { setUpTask } from "../set-up-task.ts";
import { listUserFiles } from "./list-user-files.ts";
import { SetupScripts } from "./setup-scripts.ts";

/** Sets a task up, and records the desktop as an agent would find it. */
export function captureState(
  input: InputOf<typeof capture>,
  parts: RunnerParts,
  context: CallContext,
): Promise<CapturedState> {
  return withDesktop(input.desktop, parts, context, async (leased) => {
    const { desktop, blobs, held, logger } = leased;
    requireServable(input.task, held.lease);
    const scripts = new SetupScripts();
    await setUpTask(input, { ...leased, onFilePlaced: (path, content) => scripts.offer(path, content) });

    const screenshot = await desktop.screenshot();
    const tree = await readTree(desktop);
    const marks = tree ? await tryToMark(screenshot, tree, logger) : null;
    return {
      screenshot: await blobs.put(screenshot),
      a11yTree: tree ? await blobs.put(Buffer.from(tree)) : null,
      markedScreenshot: marks && (await blobs.put(marks.png)),
      marks: marks && (await blobs.put(Buffer.from(marks.table.text))),
      system: held.lease.system,
      setupScripts: scripts.found,
      files: await listUserFiles(desktop.guest),
    };
  });
}

async function tryToMark(screenshot: Buffer, tree: string, logger: Logger): Promise<SetOfMarks | null> {
  try {
    return await setOfMarks(screenshot, tree);
  } catch (error) {
    logger.warn({ reason: errorMessage(error) }, "the screenshot could not be marked");
    return null;
  }
}
