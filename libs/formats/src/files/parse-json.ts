import { type JSONVisitor, printParseErrorCode, stripComments, visit } from "jsonc-parser";
import { BadFile, lineAt } from "./bad-file.ts";

/** Matches strings too, so that nothing inside one is taken for an extension. */
const extension = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|NaN|-?Infinity|,(?=\s*[\]}])(?<=[^\s,[{]\s*,)/g;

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
  try {
    return parseStrictly(text, path, firstLine);
  } catch {
    return parseStrictly(standardised(text), path, firstLine);
  }
}

/** Keeps every line where it was. */
function standardised(text: string): string {
  return stripComments(text, " ").replaceAll(extension, (token) => {
    if (token.startsWith('"')) return token;
    return token === "," ? " " : "null";
  });
}

function parseStrictly(text: string, path: string, firstLine: number): unknown {
  const end = text.trimEnd().length;
  const refuse = (offset: number, reason: string): never => {
    throw new BadFile(`${path}:${firstLine - 1 + lineAt(text, Math.min(offset, end))}: ${reason}`);
  };
  const objects: Set<string>[] = [];
  const visitor: JSONVisitor = {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => objects.pop(),
    // `JSON.parse` would keep the last value, silently.
    onObjectProperty(key, offset) {
      if (objects.at(-1)?.has(key)) refuse(offset, `the key ${JSON.stringify(key)} is given twice`);
      objects.at(-1)?.add(key);
    },
    onError(code, offset, length) {
      const words = printParseErrorCode(code)
        .replaceAll(/\B[A-Z]/g, " $&")
        .toLowerCase();
      const isCutOff =
        offset >= end || (offset > 0 && offset + length >= end && !words.endsWith(" expected"));
      const slip = slips.find(([start]) => start.test(text.slice(offset)))?.[1];
      const found = `${words}, at ${text.slice(offset, offset + Math.min(length, 40))}`;
      refuse(offset, `not valid JSON: ${slip ?? (isCutOff ? "it is cut off" : found)}`);
    },
  };
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (error) {
    throw error instanceof RangeError ? new BadFile(`${path}: is nested too deeply`) : error;
  }
  return JSON.parse(text);
}
