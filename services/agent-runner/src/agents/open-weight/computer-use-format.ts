import type { Action } from "@mishap/schemas/episodes/action";
import { z } from "zod";
import type { Briefing } from "../episode-agent.ts";
import { readAction } from "../read-action.ts";
import { allOrNothing, computerFacts, type Format, type PastStep, recentTurns } from "./format.ts";
import { type Grid, pointOn } from "./grid.ts";
import { smartResize } from "./smart-resize.ts";
import { toolCalls } from "./tool-calls.ts";

/** One value of the function's `action`. */
export interface Verb {
  /** What the prompt says of it. Without this it is understood, but not offered. */
  meaning?: string;
  reads(grid: Grid): z.ZodType<Action>;
}

const parameters = {
  coordinate: { type: "array", description: "[x, y], for the actions of the mouse" },
  keys: { type: "array", description: "The names of the keys" },
  text: { type: "string", description: "The words, exactly as they are to appear" },
  pixels: { type: "number", description: "Clicks of the wheel: positive is up, negative is down" },
  time: { type: "number", description: "In seconds" },
  status: { type: "string", enum: ["success", "failure"], description: "How the task ended" },
};

/** A misspelt `coordinate` must not pass for a click at the pointer. `duration` is the makers' own, for a drag. */
const knownFields = new Set(["action", "duration", ...Object.keys(parameters)]);

const ask: Verb = {
  meaning: "put the question in `text` to the user. Any answer comes with the next screenshot",
  reads: () =>
    z.object({ text: z.string().min(1) }).transform(({ text }) => ({ type: "ask", question: text })),
};

export function clickVerb(
  meaning: string | undefined,
  how: { button?: "right" | "middle"; count?: number },
): Verb {
  return {
    meaning,
    reads: (grid) =>
      z
        .object({ coordinate: pointOn(grid).nullish() })
        .transform(({ coordinate }) => ({ type: "click", ...coordinate, ...how })),
  };
}

export function keysVerb(meaning: string, type: "key" | "key_down" | "key_up"): Verb {
  const Keys = z.preprocess((keys) => [keys].flat(), z.array(z.string().min(1)).min(1));
  return { meaning, reads: () => z.object({ keys: Keys }).transform(({ keys }) => ({ type, keys })) };
}

/** Qwen's function `computer_use`, called in the reply's text, with these actions. */
export function computerUseFormat(version: string, verbs: Record<string, Verb>): Format {
  const understood = new Map(Object.entries({ ...verbs, ask }));
  const Call = z.object({
    name: z.literal("computer_use"),
    arguments: z.looseObject({ action: z.enum([...understood.keys()]) }).superRefine((sent, context) => {
      for (const [field, value] of Object.entries(sent))
        if (value !== null && !knownFields.has(field))
          context.addIssue(`unknown field "${field.slice(0, 80)}"`);
    }),
  });
  const Named = z.object({ name: Call.shape.name, arguments: z.object({ action: z.string() }) });
  const actionsIn = (answer: string): string[] =>
    toolCalls(answer).flatMap((call) => Named.safeParse(call).data?.arguments.action ?? []);

  function summary({ step, answer, sequel }: PastStep): string {
    const sentence = /^Action: *(.+)/im.exec(answer)?.[1] ?? (actionsIn(answer).join(", ") || "nothing");
    return `Step ${step}: ${sentence}${sequel ? `\n${sequel}` : ""}`;
  }

  return {
    version,
    screenshots: 5,
    view: (image) => ({
      sent: smartResize(image, { factor: 32, minPixels: 3136, maxPixels: 13_107_200 }),
      units: { width: 999, height: 999, withFarEdge: true },
    }),

    prompt(briefing, conversation) {
      const first = `Choose the next move from the screenshot, the instruction and what has been done.

Instruction: ${briefing.instruction}

Previous actions:
${conversation.older.map(summary).join("\n") || "None"}`;
      return {
        system: systemPrompt(briefing.mayAsk ? { ...verbs, ask } : verbs, briefing),
        messages: recentTurns(conversation, ({ answer }) => answer, { first }),
      };
    },

    read: (answer, grid) =>
      allOrNothing(
        toolCalls(answer).map((sent) => {
          const call = readAction(Call, sent);
          if ("fault" in call) return call;
          const verb = understood.get(call.value.arguments.action);
          const action = readAction(verb?.reads(grid) ?? z.never(), call.value.arguments);
          return "fault" in action ? action : { value: [action.value] };
        }),
      ),

    recognises(answer) {
      const actions = actionsIn(answer);
      return actions.length > 0 && actions.every((action) => understood.has(action));
    },
  };
}

function systemPrompt(verbs: Record<string, Verb>, briefing: Briefing): string {
  const offered = Object.entries(verbs).filter(([, { meaning }]) => meaning);
  const action = {
    type: "string",
    enum: offered.map(([name]) => name),
    description: offered.map(([name, { meaning }]) => `* \`${name}\`: ${meaning}.`).join("\n"),
  };
  const description = `Works a desktop computer through its mouse and keyboard. A new screenshot follows each call.
* ${computerFacts(briefing)}
* The screen is 1000x1000: x and y each run from 0 to 999, from the top left corner.
* Find each target in the latest screenshot, and aim for its centre.
* A program may be slow to open or to react. Wait, and look again.`;
  const signature = {
    name: "computer_use",
    description,
    parameters: { type: "object", properties: { action, ...parameters }, required: ["action"] },
  };
  return `# Tools

You carry out the user's task by calling a function. Its signature stands between the tags <tools></tools>:
<tools>
${JSON.stringify({ type: "function", function: signature })}
</tools>

Write a call as one JSON object between the tags <tool_call></tool_call>:
<tool_call>
{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [500, 500]}}
</tool_call>

# Response format

Each reply has two parts, in this order, and no others:
1) A line that begins with "Action:", and says in one short sentence what to do.
2) One <tool_call> block that does it.

End the task with the action \`terminate\`.`;
}
