import { BadFile } from "../files/bad-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import type { Skip } from "../import/importer.ts";
import { columnName, type Row } from "../import/row.ts";
import { splitRecords } from "./split-records.ts";

const delimiters = [",", "\t", ";", "|"];
const mostTitleLines = 50;

/** CSV and its relatives. The header is the first line that names `keyColumn`; it also shows the delimiter. */
export async function readDelimited(path: string, keyColumn: string, skip: Skip): Promise<Row[]> {
  const text = await readTextFile(path);
  const layout = findLayout(text, keyColumn);
  if (!layout) throw new BadFile(`${path}: no header row names the column ${keyColumn}`);
  const body = text
    .split("\n")
    .slice(layout.firstLine - 1)
    .join("\n");
  const [header, ...records] = splitRecords(body, { ...layout, path, skip });
  const columns = header?.cells.map(columnName) ?? [];
  const repeated = columns.find((name, index) => name && columns.indexOf(name) < index);
  if (repeated) throw new BadFile(`${path}:${layout.firstLine}: two columns are named ${repeated}`);

  const width = columns.findLastIndex(Boolean) + 1;
  return records.flatMap(({ line, cells }) => {
    const place = `${path}:${line}`;
    if (cells.slice(0, width).every((cell, index) => columnName(cell) === columns[index])) return [];
    // With a cell too few or too many, any value may lie under the wrong name.
    if (cells.length < width || cells.slice(width).some((cell) => cell.trim())) {
      skip(path, `${place}: expected ${width} cells, as in the header, but found ${cells.length}`);
      return [];
    }
    const named = columns.flatMap((name, index) => (name ? [[name, cells[index]]] : []));
    return [{ place, fields: Object.fromEntries(named) }];
  });
}

function findLayout(
  text: string,
  keyColumn: string,
): { firstLine: number; delimiter: string; padded: boolean } | undefined {
  for (const [index, line] of text.split("\n", mostTitleLines).entries()) {
    for (const delimiter of delimiters) {
      const cells = line.split(delimiter);
      if (!cells.some((cell) => columnName(cell.replaceAll('"', "")) === keyColumn)) continue;
      const padded = cells.some((cell) => /^"? | "?$/.test(cell));
      return { firstLine: index + 1, delimiter, padded };
    }
  }
  return undefined;
}
