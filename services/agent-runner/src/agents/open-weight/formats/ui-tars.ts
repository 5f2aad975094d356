import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Briefing } from "../../episode-agent.ts";
import { computerFacts, type Format, olderTurns, type PastStep, recentTurns } from "../format.ts";
import { type Grid, pointOn } from "../grid.ts";
import { pythonCalls } from "../python-calls.ts";
import { type Functions, type PythonFunction, readCalls } from "../python-functions.ts";
import { smartResize } from "../smart-resize.ts";

const WAIT_SECONDS = 5;
const turns = { up: { dy: -5 }, down: { dy: 5 }, left: { dx: -5 }, right: { dx: 5 } };

/** What later releases call the same arguments. */
const synonyms = new Map([
  ["point", "start_box"],
  ["start_point", "start_box"],
  ["end_point", "end_box"],
]);

const ownCall =
  /\bAction:\s*(?:\w+\((?:start_box|(?:start_)?point|key|content|direction)=["']|(?:wait|finished|call_user)\(\))/;

export const uiTars: Format = {
  version: "ui-tars/1",
  screenshots: 5,
  view(image) {
    const sent = smartResize(image, { factor: 28, minPixels: 78_400, maxPixels: 12_845_056 });
    return { sent, units: sent };
  },

  prompt: (briefing, conversation) => ({
    system: "",
    messages: [
      { role: "user", content: taskPrompt(briefing) },
      ...olderTurns(conversation, asGenerated),
      ...recentTurns(conversation, asGenerated),
    ],
  }),

  read(answer, grid, { mayAsk }) {
    const { thought, code } = partsOf(answer);
    // With nobody to call, the makers' agent gives up.
    const callUser = (words = thought): Action =>
      mayAsk ? { type: "ask", question: words || "I need your help to go on." } : { type: "fail" };
    return readCalls(withQuotesMended(code), functions(grid, callUser));
  },

  recognises: (answer) => ownCall.test(answer),
};

/** The first heading counts, since a text to be typed may hold another. */
function partsOf(answer: string): { thought: string; code: string } {
  const heading = /^Action:\s*(?=\w+\()/m.exec(answer) ?? /\bAction:\s*(?=\w+\()/.exec(answer);
  const thought = answer
    .slice(0, heading?.index)
    .replace(/^\W*Thought:/, "")
    .trim();
  const code = heading ? answer.slice(heading.index + heading[0].length) : "";
  return { thought, code: code.trim().replace(/\n```$/, "") };
}

/** The model often leaves a quote in its text unescaped. That is clear enough if no call can end before the last. */
function withQuotesMended(code: string): string {
  const [, name, text = ""] = /^(type|finished|call_user)\(content='(.*)'\)$/s.exec(code) ?? [];
  if (!name || /'\)[\s;]|', *\w+=/.test(text) || "value" in pythonCalls(code)) return code;
  return `${name}(content='${text.replace(/\\.|'/gs, (found) => (found === "'" ? "\\'" : found))}')`;
}

/** Servers drop the special tokens around a point, which the model expects to see in its own past replies. */
function asGenerated({ answer }: PastStep): string {
  return answer.replace(/\b((?:start|end)_box=')(\(\d+, ?\d+\))'/g, "$1<|box_start|>$2<|box_end|>'");
}

function functions(grid: Grid, callUser: (words?: string) => Action): Functions {
  const takes = <Shape extends z.ZodRawShape>(
    shape: Shape,
    action: (given: z.output<z.ZodObject<Shape, z.core.$strict>>) => Action,
  ): PythonFunction => ({
    parameters: Object.keys(shape),
    reads: z.preprocess(renamed, z.strictObject(shape).transform(action)),
  });
  const box = z.preprocess(centreOf, pointOn(grid));
  const chord = z
    .string()
    .transform((keys): string[] => keys.match(/\S+/g) ?? [])
    .pipe(z.array(z.string()).min(1));
  const words = z.string().optional();
  return {
    click: takes({ start_box: box }, ({ start_box }) => ({ type: "click", ...start_box })),
    left_double: takes({ start_box: box }, ({ start_box }) => ({ type: "click", ...start_box, count: 2 })),
    right_single: takes({ start_box: box }, ({ start_box }) => ({
      type: "click",
      ...start_box,
      button: "right",
    })),
    drag: takes({ start_box: box, end_box: box }, ({ start_box, end_box }) => ({
      type: "drag",
      path: [start_box, end_box],
    })),
    hotkey: takes({ key: chord }, ({ key }) => ({ type: "key", keys: key })),
    type: takes({ content: z.string() }, ({ content }) => ({ type: "type", text: content })),
    scroll: takes(
      { start_box: box.optional(), direction: z.enum(["up", "down", "left", "right"]) },
      ({ start_box, direction }) => ({ type: "scroll", ...start_box, ...turns[direction] }),
    ),
    wait: takes({}, () => ({ type: "wait", seconds: WAIT_SECONDS })),
    finished: takes({ content: words }, () => ({ type: "done" })),
    call_user: takes({ content: words }, ({ content }) => callUser(content || undefined)),
  };
}

function renamed(given: unknown): unknown {
  return Object.fromEntries(
    Object.entries(Object(given)).map(([name, value]) => [synonyms.get(name) ?? name, value]),
  );
}

/** Of a point, or of a box's two corners. Anything else is left to be refused. */
function centreOf(written: unknown): unknown {
  const bare = String(written).replace(/<\|box_(?:start|end)\|>|<\/?point>|[()[\],]/g, " ");
  const numbers = bare.trim().split(/\s+/).map(Number);
  const [left = 0, top = 0, right = left, bottom = top] = numbers;
  return numbers.length === 2 || numbers.length === 4 ? [(left + right) / 2, (top + bottom) / 2] : written;
}

function taskPrompt(briefing: Briefing): string {
  const box = (name: string, n: number): string => `${name}='<|box_start|>(x${n},y${n})<|box_end|>'`;
  const start = box("start_box", 1);
  const asking =
    "\ncall_user() # Puts your thought to the user as a question. Any answer comes with the next screenshot.";
  return `You are a GUI agent at a desktop computer. From the task, your earlier actions and the screenshots, choose the next action.
${computerFacts(briefing)}

## Output Format
Thought: ...
Action: ...

## Action Space
click(${start})
left_double(${start})
right_single(${start})
drag(${start}, ${box("end_box", 2)})
hotkey(key='ctrl c') # In lower case, with spaces between the keys.
type(content='...') # A Python string, so write \\', \\\\ and \\n. A final \\n presses Enter.
scroll(${start}, direction='down') # Or up, left or right.
wait() # Lets ${WAIT_SECONDS} seconds pass.
finished(content='...') # Ends the task.${briefing.mayAsk ? asking : ""}

## Note
- Write the \`Thought\` in English: a brief plan, and then one sentence on the next action and its target.

## User Instruction
${briefing.instruction}`;
}
