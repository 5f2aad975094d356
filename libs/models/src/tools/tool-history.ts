import { excerpt } from "@mishap/runtime/excerpt";

const LEFT_OUT = "[This output is left out, to make room.]";
const SHORTEST_CUT = 1000;

export interface ToolResult {
  callId: string;
  text: string;
  failed: boolean;
}

export type Entry =
  | { role: "user"; text: string }
  | { role: "assistant"; parts: object[] }
  | { role: "tool"; results: ToolResult[] };

/** A conversation's messages. They only ever grow, which keeps them cached, until the context is full. */
export class ToolHistory {
  readonly entries: Entry[] = [];
  readonly #shortened = new Set<ToolResult>();

  /** How many results the model no longer sees whole. */
  get shortened(): number {
    return this.#shortened.size;
  }

  addUser(text: string): void {
    this.entries.push({ role: "user", text: sendable(text) });
  }

  addReply(parts: object[]): void {
    this.entries.push({ role: "assistant", parts });
  }

  addResults(results: ToolResult[]): void {
    this.entries.push({
      role: "tool",
      results: results.map((each) => ({ ...each, text: sendable(each.text) })),
    });
  }

  /**
   * Leaves out the older half of the results that the model has read, or else halves those that it has not.
   * The task and the model's own words stay. False if there is nothing left to take.
   */
  makeRoom(): boolean {
    const results = this.entries.flatMap((entry) => (entry.role === "tool" ? entry.results : []));
    const last = this.entries.at(-1);
    const unread = last?.role === "tool" ? last.results : [];
    const read = results.filter((each) => !unread.includes(each) && each.text.length > 2 * LEFT_OUT.length);
    let excess = read.reduce((sum, { text }) => sum + text.length, 0) / 2;
    for (const result of read) {
      if (excess <= 0) break;
      excess -= result.text.length;
      this.#replace(result, LEFT_OUT);
    }
    if (read.length > 0) return true;
    const long = unread.filter(({ text }) => text.length > SHORTEST_CUT);
    for (const result of long) this.#replace(result, excerpt(result.text, result.text.length / 2));
    return long.length > 0;
  }

  #replace(result: ToolResult, text: string): void {
    result.text = text;
    this.#shortened.add(result);
  }
}

/** The APIs refuse blank text, and half of a surrogate pair. */
function sendable(text: string): string {
  return text.trim() ? text.toWellFormed() : "(empty)";
}
