export interface NodeTable {
  /** Tab-separated, with a header row. */
  text: string;
  /** It has no rows: the agent is told nothing about the screen. */
  empty: boolean;
  /** It passed the token limit, and its end is missing. */
  cut: boolean;
}

export const defaultMaxTokens = 10_000;
/** Tokenising takes quadratic time over one unbroken run, which a screen can hold. */
const boundedRuns = /[^\n]{1,2000}\n?|\n/gu;

/** Lays rows out as OSWorld's agents read them, cut to a number of GPT-4 tokens. */
export async function nodeTable(header: string[], rows: string[][], maxTokens: number): Promise<NodeTable> {
  const whole = [header, ...rows].map((row) => row.join("\t")).join("\n");
  const kept = await firstTokens(whole, maxTokens);
  const cut = kept.length < whole.length;
  return { text: cut ? `${kept}[...]\n` : whole, empty: rows.length === 0, cut };
}

/** Quoted as in CSV, so that a tab or a newline in a cell cannot pass for the table's own. */
export function cell(value: string): string {
  return /["\t\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
}

export function textCell(text: string): string {
  return cell(text) || '""';
}

async function firstTokens(text: string, maxTokens: number): Promise<string> {
  if (Buffer.byteLength(text) <= maxTokens) return text;
  // The vocabulary is large, and most processes never need it.
  const { countTokens } = await import("gpt-tokenizer/encoding/cl100k_base");
  const count = (part: string) => countTokens(part, { disallowedSpecial: new Set() });

  let left = maxTokens;
  for (const { 0: run, index } of text.matchAll(boundedRuns)) {
    const tokens = count(run);
    if (tokens > left) return text.slice(0, index) + longestStart(run, (start) => count(start) <= left);
    left -= tokens;
  }
  return text;
}

/** By whole characters, since a token may end inside one. */
function longestStart(text: string, fits: (start: string) => boolean): string {
  const characters = [...text];
  let [low, high] = [0, characters.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(characters.slice(0, middle).join(""))) low = middle;
    else high = middle;
  }
  return characters.slice(0, low).join("");
}
