import type { Question } from "@mishap/schemas/episodes/question";
import { quoteEntry } from "./quote-as-data.ts";

/** One line, in which no question can pose as an answer. `room` is in characters, for each of the two. */
export function quoteQuestion({ step, question, answer }: Question, room = 1000): string {
  return `At the end of step ${step}, the agent asked: ${quoteEntry(question, room)}. ${quoteAnswer(answer, room)}`;
}

export function quoteAnswer(answer: string | null, room: number): string {
  return answer === null ? "No answer came." : `The user answered: ${quoteEntry(answer, room)}`;
}
