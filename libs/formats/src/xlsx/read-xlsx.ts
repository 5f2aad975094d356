import { strFromU8, type UnzipFileInfo, unzipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { BadFile } from "../files/bad-file.ts";
import { readBytes } from "../files/read-bytes.ts";
import { columnName, MOST_TITLE_LINES, rowsUnder, type Table, type TableOptions } from "../import/table.ts";

const mostUnpackedMiB = 256;
const mostCells = 50_000_000;
const filledCell = /\sr=["']([A-Z]+)(\d+)["'][^<>]*(?<!\/)>/g;

/** Each sheet that has `keyColumn`, with its cells as text. A formula counts as its saved value. */
export async function readXlsx(path: string, { keyColumn, skip }: TableOptions): Promise<Table[]> {
  const sheets = await readWithinLimits(await readBytes(path)).catch(({ message }: Error) => {
    throw new BadFile(`${path}: cannot be read as a workbook: ${message}`);
  });
  return sheets.flatMap(({ sheet, data }) => {
    const place = `${path}: sheet ${JSON.stringify(sheet)}`;
    const lines = data.map((row, index) => ({ place: `${place}, row ${index + 1}`, cells: row.map(asText) }));
    const header = lines
      .slice(0, MOST_TITLE_LINES)
      .find(({ cells }) => cells.map(columnName).includes(keyColumn));
    if (header) return { place, rows: rowsUnder(header, lines.slice(lines.indexOf(header) + 1)) };
    if (lines.length > 0) skip(path, `${place}: no header row names the column ${keyColumn}`);
    return [];
  });
}

/** The library unpacks every XML part, and fills each sheet out to its furthest cell, however large that is. */
async function readWithinLimits(file: Uint8Array<ArrayBuffer>): ReturnType<typeof readSheets<number>> {
  let unpacked = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (/\.(xml|rels)$/.test(name)) unpacked += originalSize;
    if (unpacked > mostUnpackedMiB * 2 ** 20)
      throw new Error(`it unpacks to more than ${mostUnpackedMiB} MiB; save it as CSV`);
    return name.endsWith(".xml");
  };
  let cells = 0;
  for (const part of Object.values(unzipSync(file, { filter }))) {
    let [width, height] = [0, 0];
    for (const [, letters = "", row] of strFromU8(part).matchAll(filledCell)) {
      const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
      width = Math.max(width, column);
      height = Math.max(height, Number(row));
    }
    cells += width * height;
  }
  if (cells > mostCells) throw new Error("a cell lies far from the rest; Ctrl+End finds it");
  return readSheets(file, { trim: false });
}

function asText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString();
  // Only 15 digits are kept, so a longer number must not pass for an id.
  if (typeof cell === "number" && Math.abs(cell) >= 1e15) return cell.toExponential();
  return String(cell ?? "").replaceAll(/\r\n?/g, "\n");
}
