import { z } from "zod";
import type { Briefing } from "../../episode-agent.ts";
import type { Point } from "../../screen/viewport.ts";
import { computerFacts, type Format, olderTurns, type PastStep, recentTurns } from "../format.ts";
import { type Grid, pointOn } from "../grid.ts";
import { pyautoguiFunctions } from "../pyautogui-functions.ts";
import { type Functions, readCalls } from "../python-functions.ts";
import { smartResize } from "../smart-resize.ts";

const WAIT_SECONDS = 5;
const fence = "```";

/** Backticks in the middle of a sentence open nothing: it may quote a text to be typed. */
const opening = String.raw`(?:(?<=^|\n|Code:)[ \t]*${fence}|${fence}(?=(?:python|code)\r?\n))(?:(?:python3?|py|code)\b)?`;
/** Nor do they close anything in a string. */
const passedWhole = String.raw`("""|''')(?:\\.|[^\\])*?(?:\2|\\?$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|#[^\n\x60]*`;
const fencedBlock = new RegExp(`${opening}((?:${passedWhole}|.)*?)(${fence}|$)`, "gis");

const actionHeading = /^(?:#+ *)?Action *(?::|$)/m;
/** Its own functions, and points as fractions. */
const ownCode =
  /^(?:```\w* *)?(?:computer\.(?:terminate|wait|triple_click|ask)\(|pyautogui\.\w+\((?:x=)?0\.\d+, *(?:y=)?0\.\d)/m;
/** Any model may head the parts of its reply "Thought" and "Action", so those count only with one of these. */
const ownManner = /^(?:## ?Code:|# Step:? \d|pyautogui\.\w+\(x=)/m;

export const openCua: Format = {
  version: "opencua/1",
  screenshots: 3,
  view: (image) => ({
    sent: image,
    units: smartResize(image, { factor: 28, minPixels: 3136, maxPixels: 12_845_056 }),
  }),

  prompt(briefing, conversation) {
    const task = `# Task Instruction:\n${briefing.instruction}`;
    const latest = `${task}\n\nChoose the next move from the screenshot, the task and any earlier steps.`;
    return {
      system: systemPrompt(briefing),
      messages: [
        // Some servers refuse a conversation that the model begins.
        ...(conversation.older.length > 0 ? [{ role: "user", content: task } as const] : []),
        ...olderTurns(conversation, summary),
        ...recentTurns(conversation, summary, { latest }),
      ],
    };
  },

  read(answer, grid) {
    const block = [...answer.matchAll(fencedBlock)].at(-1);
    const [, code = "", , closing] = block ?? [];
    // A block before the heading is part of the thought. With no heading, its pixels may be another format's.
    const heading = answer.search(actionHeading);
    if (!block || (heading < 0 ? !ownCode.test(code.trim()) : block.index < heading)) return { value: [] };
    return closing
      ? readCalls(code, functions(grid))
      : { fault: "The reply's last block of code is never closed" };
  },

  recognises: (answer) => ownCode.test(answer),
  resembles: (answer) => /^## ?Action:/m.test(answer) && ownManner.test(answer),
};

function summary({ step, answer }: PastStep): string {
  const [, rest = ""] = answer.split(actionHeading);
  const [sentence = ""] = rest.split(/^#|^Code:|```/m);
  return `# Step ${step}:\n## Action:\n${sentence.trim() || "None"}\n`;
}

function functions(grid: Grid): Functions {
  const pyautogui = pyautoguiFunctions(pixelsOrFractions(grid));
  const Status = z
    .string()
    .toLowerCase()
    .pipe(z.enum(["success", "failure", "fail"]));
  return {
    ...pyautogui,
    "computer.triple_click": pyautogui["pyautogui.tripleClick"],
    "computer.wait": {
      parameters: [],
      reads: z.object({}).transform(() => ({ type: "wait", seconds: WAIT_SECONDS })),
    },
    "computer.terminate": {
      parameters: ["status", "answer"],
      reads: z
        .object({ status: Status })
        .transform(({ status }) => ({ type: status === "success" ? "done" : "fail" })),
    },
    "computer.ask": {
      parameters: ["question"],
      reads: z
        .object({ question: z.string().min(1) })
        .transform(({ question }) => ({ type: "ask", question })),
    },
  };
}

function pixelsOrFractions(grid: Grid): z.ZodType<Point> {
  const fractions = pointOn({ ...grid, units: { width: 1, height: 1, withFarEdge: true } });
  const pixels = pointOn(grid);
  return z.unknown().transform((pair, context) => {
    const read = (fractions.safeParse(pair).success ? fractions : pixels).safeParse(pair);
    for (const { path, message } of read.error?.issues ?? [])
      context.addIssue({ code: "custom", path, message });
    return read.data ?? z.NEVER;
  });
}

function systemPrompt(briefing: Briefing): string {
  const asking =
    '\n- computer.ask(question="…") puts a question to the user. Any answer comes with the next screenshot.';
  return `You are a GUI agent, and carry out a task on a desktop computer one step at a time. You get the task, a screenshot and your earlier steps.
${computerFacts(briefing)}

Lay out each reply like this:
# Step {number}:
## Thought:
{In the first person: what the last action achieved, how far the task has come, and what should come next.}
## Action:
{One sentence. It names the target, or gives the text or the keys, and has no coordinates.}
## Code:
${fence}python
pyautogui.click(x=640, y=360)
${fence}

The code is PyAutoGUI, as plain calls with literal arguments: no variables, loops or relative moves. It may also call these:
- computer.triple_click(x=640, y=360) clicks three times.
- computer.wait() lets ${WAIT_SECONDS} seconds pass, for something that is loading or running.${briefing.mayAsk ? asking : ""}
- computer.terminate(status="success") ends a task that is complete, and computer.terminate(status="failure") one that you cannot complete.`;
}
