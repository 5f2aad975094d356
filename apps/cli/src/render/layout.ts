import { stripVTControlCharacters, styleText } from "node:util";
import { printable, printableLine } from "@mishap/results/wording/printable";
import { describeRate, type FactList, shortRate, type TableRow } from "@mishap/results/wording/rates";

type Style = Parameters<typeof styleText>[0];

const labelWidth = 13;

/** Plain when standard output is not a terminal, or NO_COLOR is set. */
export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stdout });
}

/** A labelled value, whose further lines align with its first. Nothing, if there is no value. */
export function field(label: string, value: string | null | undefined): string[] {
  if (!value) return [];
  return value
    .split("\n")
    .map((line, index) =>
      `  ${paint("dim", (index === 0 ? label : "").padEnd(labelWidth))}${line}`.trimEnd(),
    );
}

/** Facts may quote anybody, so each is made printable. */
export function fields(facts: FactList): string[] {
  return Object.entries(facts).flatMap(([label, value]) => {
    if (!value) return [];
    const text =
      typeof value === "string" ? wrap(printableLine(value, 2000)) : describeRate(value, value.counts);
    return field(label, text);
  });
}

export function warningLines(caveats: string[]): string[] {
  return caveats.map((caveat) => paint("yellow", printable(caveat)));
}

/** Wraps a field's prose to the terminal. In a file or a pipe lines stay whole, so that they can be searched. */
export function wrap(text: string): string {
  if (!process.stdout.isTTY) return text;
  const room = Math.max(40, Math.min(process.stdout.columns, 120) - labelWidth - 3);
  const wrapLine = (line: string): string => {
    let used = 0;
    return line.replaceAll(/( *)([^ ]+)/g, (whole: string, _gap: string, word: string) => {
      const fits = used === 0 || used + width(whole) <= room;
      used = fits ? used + width(whole) : width(word);
      return fits ? whole : `\n${word}`;
    });
  };
  return text.split("\n").map(wrapLine).join("\n");
}

export function table(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width(cell));
  }
  const pad = (cell: string, column: number): string =>
    cell + " ".repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Each cell is made printable. Nothing, if there are no rows. */
export function headedTable(rows: TableRow[]): string[] {
  if (!rows[0]) return [];
  const headings = Object.keys(rows[0]).map((heading) => paint("dim", heading.toUpperCase()));
  const cells = rows.map((row) =>
    Object.values(row).map((cell) => (typeof cell === "object" ? shortRate(cell) : printable(String(cell)))),
  );
  return table([headings, ...cells]);
}

/** Groups of lines, with a blank line between those that are not empty. */
export function sections(...groups: string[][]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function width(text: string): number {
  return stripVTControlCharacters(text).length;
}

/** Indented lines under a heading. Nothing, if there are none. */
export function titled(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [paint("bold", title), ...lines.map((line) => `  ${line}`)];
}
