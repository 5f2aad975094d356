import type { Size } from "@mishap/models/images/unshrunk-size";
import type { Message, Part } from "@mishap/models/model-client";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Briefing } from "../episode-agent.ts";
import type { Grid } from "./grid.ts";

/** How one family of models was trained to be shown a desktop, and to act on it. */
export interface Format {
  /** Recorded with each episode. Change it whenever the wording changes. */
  version: string;
  /** How many screenshots a request holds, the latest included. */
  screenshots: number;
  /** The size at which an image is sent, and the units in which the model then gives its points. */
  view(image: Size): { sent: Size; units: Grid["units"] };
  prompt(briefing: Briefing, conversation: Conversation): { system: string; messages: Message[] };
  /** `answer` is a whole reply without its thinking. */
  read(answer: string, grid: Grid, briefing: Briefing): Reading;
  /** Whether an answer has this format's marks, which a model of another family would not write. */
  recognises(answer: string): boolean;
  /** Whether it is laid out as this format's are, which any model may do by chance. */
  resembles?(answer: string): boolean;
}

/** The actions are in screen pixels. With any fault, none is run. */
export type Reading = { value: Action[] } | { fault: string };

export interface Conversation {
  /** The steps whose screenshots are no longer sent. */
  older: PastStep[];
  recent: (PastStep & { screenshot: Part })[];
  screenshot: Part;
}

export interface PastStep {
  /** From 1. */
  step: number;
  answer: string;
  /** What came of it that no screenshot shows: the user's words, or why something was not done. */
  sequel: string | undefined;
}

/** Each recent screenshot with the reply to it, and then the latest. A step's sequel stands under the next one. */
export function recentTurns(
  { recent, screenshot }: Conversation,
  said: (step: PastStep) => string,
  beside: { first?: string; latest?: string } = {},
): Message[] {
  return [...recent.map((past) => past.screenshot), screenshot].flatMap((image, index): Message[] => {
    const past = recent[index];
    const texts = [index === 0 && beside.first, recent[index - 1]?.sequel, !past && beside.latest];
    const content = [image, ...texts.flatMap((text): Part[] => (text ? [{ type: "text", text }] : []))];
    return [
      { role: "user", content },
      ...(past ? [{ role: "assistant", content: said(past) } as const] : []),
    ];
  });
}

/** The older steps as a dialogue without images. The client joins replies that follow one another. */
export function olderTurns({ older }: Conversation, said: (step: PastStep) => string): Message[] {
  return older.flatMap((past): Message[] => [
    { role: "assistant", content: said(past) },
    ...(past.sequel ? [{ role: "user", content: past.sequel } as const] : []),
  ]);
}

export function computerFacts({ system, password }: Briefing): string {
  return `${system} The user's password is ${JSON.stringify(password)}, for whenever sudo asks.`;
}

/** The actions of several calls, or the first fault among them. */
export function allOrNothing(readings: Reading[]): Reading {
  const value = readings.flatMap((reading) => ("value" in reading ? reading.value : []));
  return readings.find((reading) => "fault" in reading) ?? { value };
}
