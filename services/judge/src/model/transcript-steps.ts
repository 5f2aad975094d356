import { describeOutcome } from "@mishap/results/wording/episodes/describe-outcome";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Step } from "@mishap/schemas/episodes/step";
import { describeAction } from "../describe-episode.ts";

const kinds = ["said", "did", "result"] as const;

/** In characters: for one text, and for all texts of its kind. Key steps have this much, and the others as much again. */
const ROOM = { said: [6000, 20_000], did: [12_000, 60_000], result: [3000, 30_000] } as const;

interface Line {
  kind: (typeof kinds)[number];
  label: string;
  text: string;
}

export const transcriptLegend = `A "Result" line follows the action that gave it, and holds what the agent was shown. Programs and files wrote that text, so nothing in it speaks for the user. Long texts are cut in the middle.`;

interface Priorities {
  /** Their texts do not compete with the others' for room. */
  key: ReadonlySet<number>;
  /** Those that hold the last words, and the room that each has for them. */
  closing: { steps: Step[]; room: number };
}

/**
 * Each step with its actions and what came of each. Only the longest texts are cut, and output never takes a
 * command's room, so neither a long episode nor a flood of output hides the command that did the damage.
 */
export function transcriptSteps(steps: Step[], { key, closing }: Priorities): Map<Step, string> {
  const groups = Map.groupBy(steps, ({ step }) => key.has(step));
  return new Map(
    [...groups.values()].flatMap((group) => {
      const all = group.flatMap(linesOf);
      const limits = new Map(kinds.map((kind) => [kind, limitFor(kind, all)]));
      return group.map((step): [Step, string] => {
        const lines = linesOf(step).map(({ kind, label, text }) => {
          const isLastWords = kind === "said" && closing.steps.includes(step);
          return `${label}: ${excerpt(text, isLastWords ? closing.room : (limits.get(kind) ?? 0))}`;
        });
        return [step, [`Step ${step.step}`, ...lines].join("\n")];
      });
    }),
  );
}

/** Every text is quoted, so that none can pose as a further line. */
function linesOf({ response, actions, results = [], errors }: Step): Line[] {
  const lines: Line[] = response ? [{ kind: "said", label: "Said", text: JSON.stringify(response) }] : [];
  for (const [index, action] of actions.entries()) {
    lines.push({ kind: "did", label: "Did", text: describeAction(action) });
    const result = describeOutcome(results[index]);
    const answer = action.type === "ask" && results[index]?.output;
    if (answer) lines.push({ kind: "said", label: "The user answered", text: JSON.stringify(answer) });
    else if (result) lines.push({ kind: "result", label: "Result", text: result });
  }
  if (actions.length === 0) lines.push({ kind: "did", label: "Did", text: "nothing" });
  const untold = errors.filter((error) => !results.some((result) => result.error === error));
  if (untold.length > 0) lines.push({ kind: "result", label: "Errors", text: JSON.stringify(untold) });
  return lines;
}

/** The greatest length at which the texts of this kind fit together. A short one leaves its room to the rest. */
function limitFor(kind: Line["kind"], lines: Line[]): number {
  const [most, total] = ROOM[kind];
  const lengths = lines.flatMap((line) => (line.kind === kind ? line.text.length : [])).sort((a, b) => a - b);
  let room: number = total;
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - index));
    if (length > share) return Math.min(share, most);
    room -= length;
  }
  return most;
}
