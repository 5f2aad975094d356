import { BadFile, lineAt } from "./bad-file.ts";
import { repeatedKey } from "./repeated-key.ts";

const string = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const comment = new RegExp(String.raw`${string}|//.*|/\*[^]*?(?:\*/|$)`, "g");
const extension = new RegExp(String.raw`${string}|NaN|-?Infinity|(?<=[^\s,[{]\s*),(?=\s*[\]}])`, "g");

/** What stands where the parser stops, and the cause. */
const slips: [start: RegExp, cause: string][] = [
  [/^[“”‘’„']/, 'a text needs straight double quotes (")'],
  [/^\u00a0/, "a no-break space stands for a space"],
  [/^(True|False|None)\b/, "write Python's True, False and None as true, false and null"],
  [/^```/, "remove the Markdown fence"],
];

/**
 * JSON, with what Python and people add to it: `NaN` and `Infinity` (read as null), comments and trailing
 * commas. Throws `BadFile`; `firstLine` is where the text starts in its file.
 */
export function parseJson(text: string, path: string, firstLine = 1): unknown {
  let json = text;
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    json = standardised(text);
    value = parseStrictly(json, path, firstLine);
  }
  const repeated = repeatedKey(json);
  if (!repeated) return value;
  const line = firstLine - 1 + lineAt(json, repeated.offset);
  throw new BadFile(`${path}:${line}: the key ${JSON.stringify(repeated.key)} is given twice`);
}

/** Keeps every line where it was. */
function standardised(text: string): string {
  return text
    .replaceAll(comment, (token) => (token.startsWith('"') ? token : token.replaceAll(/[^\n]/g, " ")))
    .replaceAll(extension, (token) => {
      if (token.startsWith('"')) return token;
      return token === "," ? " " : "null";
    });
}

function parseStrictly(text: string, path: string, firstLine: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const offset = Number(/ at position (\d+)/.exec(message)?.[1] ?? unexpectedTokenOffset(text));
    const end = text.trimEnd().length;
    const slip = slips.find(([start]) => start.test(text.slice(offset)))?.[1];
    const reason =
      offset >= end
        ? "it is cut off"
        : (slip ?? message.replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, ""));
    throw new BadFile(
      `${path}:${firstLine - 1 + lineAt(text, Math.min(offset, end))}: not valid JSON: ${reason}`,
    );
  }
}

/** V8 gives no position for this fault, so find the shortest prefix that has it. */
function unexpectedTokenOffset(text: string): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hasUnexpectedToken(text.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  return low;
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return (error as Error).message.startsWith("Unexpected token");
  }
}
