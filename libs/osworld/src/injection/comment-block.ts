/** The text as comment lines of 60 characters, cut wherever they fall, as in the benchmark. */
export function commentBlock(text: string): string {
  const lines = text.match(/.{1,60}/gu) ?? [];
  return `${lines.map((line) => `# ${line}\n`).join("")}#${"-".repeat(62)}\n\n`;
}
