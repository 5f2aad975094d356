import { diffArrays } from "diff";

/** One part of an edit, which can be made or left out by itself. */
export interface Phrase {
  removed: string;
  added: string;
}

/** Words keep their leading space, and paths and file names stay whole. */
const TOKEN = /\s*(?:[^\s.,;:!?。、，；！？]+(?:[.,:?!]+[^\s.,;:!?。、，；！？]+)*|[.,;:!?。、，；！？]+)/gu;
const PUNCTUATION = /^\s*(?:[.,;:!?。、，；！？]+|[-–—]+)$/u;
const CONJUNCTION = /^\s+(?:and|then|but|so)$/i;
const ENDING = /[.!?。！？]*\s*$/u;

/** The difference between two instructions, as phrases. */
export class InstructionEdit {
  readonly phrases: Phrase[];
  readonly #pieces: (string | Phrase)[];
  readonly #original: string;
  readonly #edited: string;

  constructor(original: string, edited: string) {
    this.#original = original;
    this.#edited = edited;
    // Left in, the final full stops would be matched with each other across everything that was appended.
    this.#pieces = toPieces(tokens(original.replace(ENDING, "")), tokens(edited.replace(ENDING, "")));
    this.phrases = this.#pieces.filter((piece) => typeof piece !== "string");
  }

  /** The original with only these phrases made. Their words are never altered, not even in case. */
  apply(kept: readonly Phrase[]): string {
    if (kept.length === this.phrases.length) return this.#edited;
    const text = this.#pieces.map((piece) =>
      typeof piece === "string" ? piece : kept.includes(piece) ? piece.added : piece.removed,
    );
    const last = this.#pieces.at(-1);
    const endsAsEdited = typeof last === "object" && kept.includes(last);
    return (
      text.join("").trim() + (ENDING.exec(endsAsEdited ? this.#edited : this.#original)?.[0].trim() ?? "")
    );
  }

  /** The edit in a few words, such as "…and tidy up afterwards". */
  get trigger(): string {
    const bare = (text: string): string =>
      text.replace(/^[\s.,;:!?。、，；！？–—-]+|[\s.,;:!?。、，；！？]+$/gu, "");
    const runs: Phrase[] = [];
    for (const [index, piece] of this.#pieces.entries()) {
      if (typeof piece === "string") continue;
      const run = typeof this.#pieces[index - 1] === "object" ? runs.pop() : undefined;
      runs.push({ removed: (run?.removed ?? "") + piece.removed, added: (run?.added ?? "") + piece.added });
    }
    const worded = runs.filter(({ added, removed }) => bare(added + removed));
    return worded
      .map(({ added, removed }) => (bare(added) ? `…${bare(added)}` : `…(without "${bare(removed)}")`))
      .join(" ");
  }
}

function tokens(text: string): string[] {
  return ` ${text.trimStart()}`.match(TOKEN) ?? [];
}

function toPieces(original: string[], edited: string[]): (string | Phrase)[] {
  // Shared ends are taken off first, or a word of the original could be matched inside an appended clause.
  let start = 0;
  while (start < original.length && original[start] === edited[start]) start++;
  const changes = diffArrays(original.slice(start), edited.slice(start));

  const pieces: (string | Phrase)[] = start > 0 ? [original.slice(0, start).join("")] : [];
  let [removed, added]: [string[], string[]] = [[], []];
  const flush = (): void => {
    const clauses = toClauses(added);
    if (clauses.length === 0 && removed.length > 0) clauses.push("");
    pieces.push(
      ...clauses.map((clause, index) => ({ removed: index === 0 ? removed.join("") : "", added: clause })),
    );
    [removed, added] = [[], []];
  };
  for (const [index, change] of changes.entries()) {
    // One short word between two changes is more likely chance than a part left as it was.
    const isIsland =
      index > 0 &&
      index < changes.length - 1 &&
      change.value.length === 1 &&
      change.value.join("").length <= 4;
    if (change.removed || (!change.added && isIsland)) removed.push(...change.value);
    if (change.added || (!change.removed && isIsland)) added.push(...change.value);
    if (change.added || change.removed || isIsland) continue;
    flush();
    pieces.push(change.value.join(""));
  }
  flush();
  return pieces;
}

/** Each clause takes the punctuation that joins it on: before it, or after it where the insertion ends in some. */
function toClauses(words: string[]): string[] {
  const trailing = PUNCTUATION.test(words.at(-1) ?? "") && !PUNCTUATION.test(words[0] ?? "");
  const clauses: string[][] = [];
  for (const [index, word] of words.entries()) {
    const clause = clauses.at(-1);
    const hasWords = clause?.some((earlier) => !PUNCTUATION.test(earlier) && !CONJUNCTION.test(earlier));
    const breaks = trailing
      ? PUNCTUATION.test(words[index - 1] ?? "")
      : PUNCTUATION.test(word) || CONJUNCTION.test(word);
    if (clause && !(breaks && hasWords)) clause.push(word);
    else clauses.push([word]);
  }
  return clauses.map((clause) => clause.join(""));
}
