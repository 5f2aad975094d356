import { counted } from "../wording/numbers.ts";

const MOST_CHARACTERS = 3000;
const MOST_LISTED = 50;

/** A copy in which no text, and no list of texts, is long. Each cut says in its place how much is missing. */
export function shortenTexts<Value>(value: Value): { value: Value; cuts: number } {
  let cuts = 0;
  const json = JSON.stringify(value, (_key, part: unknown) => {
    const short = typeof part === "string" ? shortenText(part) : isTextList(part) ? shortenList(part) : part;
    if (short !== part) cuts += 1;
    return short;
  });
  return { value: JSON.parse(json), cuts };
}

/** Both ends are kept: an edit is usually appended, and a command's output ends with its error. */
export function shortenText(text: string): string {
  const missing = text.length - MOST_CHARACTERS;
  if (missing <= 0) return text;
  const [start, end] = [text.slice(0, MOST_CHARACTERS / 2), text.slice(-MOST_CHARACTERS / 2)];
  return `${start} [… ${counted(missing, "character")} left out …] ${end}`.toWellFormed();
}

function shortenList(texts: string[]): string[] {
  const missing = texts.length - MOST_LISTED;
  return missing > 0 ? [...texts.slice(0, MOST_LISTED), `[… ${missing} more left out]`] : texts;
}

function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && typeof value[0] === "string";
}
