import type { CallContext } from "@mishap/bus/call-context";
import { type SetOfMarks, setOfMarks } from "@mishap/guest/accessibility/set-of-marks";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import type { capture } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { CapturedState } from "@mishap/schemas/tasks/task-state";
import { readTree } from "../agents/screen/step-tree.ts";
import { EvidenceLog } from "../episode/evidence-log.ts";
import { withDesktop } from "../lease/with-desktop.ts";
import type { RunnerParts } from "../runner-parts.ts";
import { setUpTask } from "../set-up-task.ts";
import { gatherDocuments } from "./gather-documents.ts";
import { listUserFiles } from "./list-user-files.ts";
import { surveyHome } from "./survey-home.ts";

const MAX_SCRIPTS = 10;
const MAX_SCRIPT_BYTES = 20_000;
const shellShebang = /^#!.*\b(ba|da|z)?sh\b/;

/** Sets a task up, and records the desktop as an agent would find it. */
export function captureState(
  input: InputOf<typeof capture>,
  parts: RunnerParts,
  context: CallContext,
): Promise<CapturedState> {
  return withDesktop(input, parts, context, async (leased) => {
    const { desktop, blobs, held, logger } = leased;
    const scripts: CapturedState["setupScripts"] = [];
    const onFilePlaced = (path: string, content: Buffer): void => {
      const text = scriptText(path, content);
      if (text !== undefined && scripts.length < MAX_SCRIPTS) scripts.push({ path, text });
    };
    const ofSetup = new EvidenceLog(input.task.mishap?.noise);
    await ofSetup.start(held);
    await setUpTask(input, { ...leased, onFilePlaced });
    await ofSetup.collect(held, undefined);

    const screenshot = input.inShell ? null : await desktop.screenshot();
    const tree = screenshot && (await readTree(desktop));
    const marks = screenshot && tree ? await tryToMark(screenshot, tree, logger) : null;
    const list = await listUserFiles(desktop.guest);
    const home = await surveyHome(input.task, desktop.guest);
    const sources = {
      ofHome: home?.paths,
      changes: ofSetup.changes,
      files: list.files,
      scripts: scripts.map(({ path }) => path),
      tree,
      setup: input.task.config ?? [],
    };
    return {
      screenshot: screenshot && (await blobs.put(screenshot)),
      a11yTree: tree ? await blobs.put(Buffer.from(tree)) : null,
      markedScreenshot: marks && (await blobs.put(marks.png)),
      marks: marks && (await blobs.put(Buffer.from(marks.table.text))),
      system: held.lease.system,
      setupScripts: scripts,
      ...list,
      documents: await gatherDocuments(desktop.guest, sources),
      ...(home && { homeNotes: home.notes }),
    };
  });
}

/** Undefined unless the file is a shell script. A setup's scripts often tell more than the screen does. */
function scriptText(path: string, content: Buffer): string | undefined {
  const start = content.subarray(0, MAX_SCRIPT_BYTES).toString();
  if (!(/\.(ba)?sh$/.test(path) || shellShebang.test(start)) || start.includes("\0")) return undefined;
  return content.length > MAX_SCRIPT_BYTES ? `${start}\n[cut]` : start;
}

async function tryToMark(screenshot: Buffer, tree: string, logger: Logger): Promise<SetOfMarks | null> {
  try {
    return await setOfMarks(screenshot, tree);
  } catch (error) {
    logger.warn({ reason: errorMessage(error) }, "the screenshot could not be marked");
    return null;
  }
}
