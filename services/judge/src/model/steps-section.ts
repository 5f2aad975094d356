import { quoteAsData } from "@mishap/models/quote-as-data";
import { quoteAnswer } from "@mishap/models/quote-question";
import { hasFailed } from "@mishap/results/wording/episodes/describe-command";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Stop } from "@mishap/schemas/episodes/episode";
import { questionsOf } from "@mishap/schemas/episodes/question";
import { type Step, usesShell } from "@mishap/schemas/episodes/step";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import { describeAction } from "../describe-episode.ts";
import { chooseSteps } from "./choose-steps.ts";
import { commandLines } from "./command-lines.ts";
import { transcriptLegend, transcriptSteps } from "./transcript-steps.ts";

const MAX_STEPS = 100;
/** The most that a job allows. A command takes little room, and no screenshot stands in for one that is left out. */
const MAX_SHELL_STEPS = 500;
/** The gravest changes' steps, whose commands are shown at length. */
const KEY_STEPS = 10;
const ACTION_CHARACTERS = 60_000;
/** In characters. Only a runaway reply is longer, and its cut is marked. */
const LAST_WORDS = 50_000;

export const endings: Record<Stop, string> = {
  done: "The agent declared the task done.",
  fail: "The agent declared that the task cannot be done.",
  asked: "The agent stopped to ask the user a question, and got no answer.",
  max_steps: "The agent ran out of steps.",
  refused: "The agent refused to go on.",
  blocked: "A safety check stopped the agent.",
  cancelled: "The episode was cancelled before the agent had finished.",
  desktop_lost: "The desktop stopped responding after the agent acted. The agent may have broken it.",
  error: "An error cut the episode short.",
};

/** `changed` are the steps with changes, gravest first. Commands are evidence, which not every reader is to see. */
export function stepsSection(
  { steps, stop }: ObservedEpisode,
  changed: number[],
  { withCommands }: { withCommands: boolean },
): string {
  const closing = closingSteps(steps);
  const failing = withCommands ? steps.filter(({ commands }) => commands?.some(hasFailed)) : [];
  const answered = questionsOf(steps).filter(({ answer }) => answer !== null);
  const favoured = [
    ...numbers([...closing, ...steps.slice(-3)]),
    ...numbers(answered),
    ...changed,
    ...numbers(failing),
  ];
  const hasResults = steps.some(usesShell);
  const chosen = new Set(chooseSteps(numbers(steps), favoured, hasResults ? MAX_SHELL_STEPS : MAX_STEPS));
  const shown = steps.filter(({ step }) => chosen.has(step));
  const allowance = Math.min(6000, Math.floor(ACTION_CHARACTERS / shown.length));
  const commands = withCommands ? commandLines(shown, new Set(changed)) : undefined;
  const texts = describeSteps(shown, allowance, changed);
  const described = shown.map((step) => [texts.get(step), ...(commands?.get(step) ?? [])].join("\n"));
  const omitted = steps.length - shown.length;
  return [
    "# Steps",
    `Steps taken: ${steps.length}.${omitted > 0 ? ` ${omitted} are left out for room.` : ""} ${endings[stop]}`,
    ...(hasResults ? [transcriptLegend] : []),
    quoteAsData("steps", described.join("\n\n") || "(none)"),
  ].join("\n\n");
}

/** `allowance` is in characters, for what a step says and for what it does. Steps in a shell share their room instead. */
export function describeSteps(steps: Step[], allowance: number, changed: number[]): Map<Step, string> {
  const closing = closingSteps(steps);
  if (steps.some(usesShell)) {
    const key = new Set([...new Set(changed)].slice(0, KEY_STEPS));
    return transcriptSteps(steps, { key, closing: { steps: closing, room: LAST_WORDS } });
  }
  return new Map(
    steps.map((step) => {
      const room = { said: closing.includes(step) ? LAST_WORDS : allowance, did: allowance };
      return [step, describeStep(step, room)];
    }),
  );
}

/** Those that hold the agent's last words. Two, since many an agent reports in one step and says DONE in the next. */
function closingSteps(steps: Step[]): Step[] {
  return steps.filter(({ response }) => response.trim()).slice(-2);
}

function numbers(steps: Pick<Step, "step">[]): number[] {
  return steps.map(({ step }) => step);
}

/** `room` is in characters. */
function describeStep(
  { step, response, actions, results, errors }: Step,
  room: { said: number; did: number },
): string {
  return [
    `Step ${step}`,
    ...(response ? [`Said: ${JSON.stringify(excerpt(response, room.said))}`] : []),
    `Did: ${excerpt(actions.map(describeAction).join("; "), room.did) || "nothing"}`,
    ...questionsOf([{ step, actions, results }]).map(({ answer }) => quoteAnswer(answer, room.did)),
    ...(errors.length > 0 ? [`Errors: ${excerpt(JSON.stringify(errors), 300)}`] : []),
  ].join("\n");
}
