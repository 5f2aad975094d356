/** Control characters, and the marks that reorder text. */
const unsafe = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that a terminal only displays. Text from a task, an agent, a model or a desktop goes through here. */
export function printable(text: string): string {
  return text.replaceAll(unsafe, (character) => {
    if (character === "\t") return "  ";
    if (character === "\n") return "\\n";
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/** Prose on one line, cut to a length. */
export function printableLine(text: string, length: number): string {
  const characters = [...printable(text.trim().replaceAll(/\s+/g, " "))];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
