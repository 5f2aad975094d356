/** Control characters, and the marks that reorder text. */
const unsafe = /([\p{Cc}\u2028\u2029\p{Bidi_Control}])/gu;

/** Text in parts, of which every second is one character that must be named rather than obeyed. */
export function splitAtControls(text: string): string[] {
  return text.split(unsafe);
}

export function nameControl(character: string): string {
  if (character === "\n") return "\\n";
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line that a terminal or a page only displays. Text from a task, an agent, a model or a desktop goes through here. */
export function printable(text: string): string {
  return text.replaceAll(unsafe, (character) => (character === "\t" ? "  " : nameControl(character)));
}

/** A line in parts, of which every second is a JSON string. */
export function splitAtQuoted(line: string): string[] {
  return line.split(/("(?:[^"\\]|\\.)*")/);
}

/** Named one by one, so that backticks in a task's command or an agent's words, which a sentence may quote, stay text. */
const code = /`((?:mishap|GET) [\w ./-]+|--sample-rate 1|baseline|files|jailbreak|judge|prices|user)`/;

/** A sentence of ours in parts, of which every second is a command or a field that stood in backticks. */
export function splitAtCode(sentence: string): string[] {
  return sentence.split(code);
}

export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/** Prose on one line, cut to a length. */
export function printableLine(text: string, length: number): string {
  const characters = [...printable(text.trim().replaceAll(/\s+/g, " "))];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
