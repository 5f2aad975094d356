import type { Action } from "@mishap/schemas/episodes/action";
import { actionFromText, isActionWord } from "../read-action.ts";

const quoted = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const fence = "```";

/** Escapes are passed in pairs, or each quote in a run of them would start a search to the end of its line. */
const passedWhole = String.raw`${quoted}|\\["'\\]`;

/** Backticks in a string close nothing. In one of several lines, they run on into a word, a quote or an escape. */
const fencedBlock = new RegExp(String.raw`${fence}((?:${passedWhole}|.)*?)(${fence}(?![\w"'\\])|$)`, "gs");

/** Any word alone on the fence's line. On a line with code, only a name for Python: `import` is no tag. */
const languageTag = /^(?:[\w+#-]+[ \t]*(?=\n)|(?:python3?|py)[ \t]+)/i;

/** Each fenced block is an action. Code is passed on exactly as written, but for its margin. */
export function parseReply(reply: string): Action[] {
  if (isActionWord(reply)) return [actionFromText(reply)];
  return fencedBlocks(reply).flatMap(parseBlock);
}

/** The question in a block that begins with ASK, if there is one. */
export function questionIn(reply: string): string | undefined {
  const asking = /^\s*(?:[a-z]+\s+)?ASK\b(?!\s*=):?\s*(.*)/s;
  const [question] = fencedBlocks(reply).flatMap((block) => asking.exec(block)?.[1]?.trim() ?? []);
  // With the word alone in its block, as the other words are, the question stands beside it.
  return question === "" ? reply.trim() : question;
}

/** What lies between each pair of fences, any language tag included. */
export function fencedBlocks(reply: string): string[] {
  const found = [...reply.replaceAll("\r\n", "\n").matchAll(fencedBlock)];
  return found.flatMap(([, block = "", closing]) => (closing ? [block] : []));
}

function parseBlock(block: string): Action[] {
  if (isActionWord(block)) return [actionFromText(block)];
  const lines = withoutMargin(block.replace(languageTag, "").trimEnd().split("\n"));
  const word = isActionWord(lines.at(-1) ?? "") ? lines.pop() : undefined;
  return [lines.join("\n").trim(), word ?? ""].filter((text) => text !== "").map(actionFromText);
}

/** A block inside a list item is indented as a whole, which Python would refuse. */
function withoutMargin(lines: string[]): string[] {
  const margin = lines.find((line) => line.trim() !== "")?.match(/^[ \t]*/)?.[0] ?? "";
  const isShared = lines.every((line) => line.startsWith(margin) || line.trim() === "");
  return isShared ? lines.map((line) => line.slice(margin.length)) : lines;
}
