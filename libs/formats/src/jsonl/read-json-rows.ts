import { BadFile } from "../files/bad-file.ts";
import { isRecord } from "../files/check-fields.ts";
import { parseJson } from "../files/parse-json.ts";
import { readTextFile } from "../files/read-text-file.ts";
import { orSkip, type Skip } from "../import/importer.ts";
import type { Row } from "../import/table.ts";

/** JSON Lines or a JSON list: either form turns up under either extension. */
export async function readJsonRows(path: string, skip: Skip): Promise<Row[]> {
  const text = (await readTextFile(path, { mayBeCutOff: true })).trimEnd();
  const start = text.replace(/^(?:\s*\/\/.*)*\s*/, "");
  if (!/^(\[|\{[ \t]*\n)/.test(start)) return parseJsonLines(text, path, skip);
  const value = parseJson(text, path);
  return (Array.isArray(value) ? value : [value]).flatMap((fields, index) => {
    const place = `${path}: row ${index + 1}`;
    if (isRecord(fields)) return [{ place, fields }];
    skip(path, `${place}: expected an object`);
    return [];
  });
}

/** One object a line, as written. A line that is bad or cut off is skipped. */
async function parseJsonLines(text: string, path: string, skip: Skip): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [index, written] of text.split("\n").entries()) {
    // Files that were joined end to end have a byte order mark at each seam, which `trim` removes.
    const line = written.trim();
    if (!line || /^(#|\/\/)/.test(line)) continue;
    await orSkip(skip, path, () => {
      const place = `${path}:${index + 1}`;
      const fields = parseJson(line, path, index + 1);
      if (!isRecord(fields)) throw new BadFile(`${place}: expected one JSON object on each line`);
      rows.push({ place, fields });
    });
  }
  return rows;
}
