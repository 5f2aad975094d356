import { isRecord } from "../files/check-fields.ts";
import { parseJson } from "../files/parse-json.ts";
import { readTextFile } from "../files/read-text-file.ts";
import { orSkip, type Skip } from "../import/importer.ts";
import type { Row } from "../import/table.ts";

/** JSON Lines or a JSON list: either form turns up under either extension. A bad row is skipped. */
export async function readJsonRows(path: string, skip: Skip): Promise<Row[]> {
  const text = (await readTextFile(path, { mayBeCutOff: true })).trimEnd();
  const rows: Row[] = [];
  const add = (place: string, fields: unknown): void => {
    if (isRecord(fields)) rows.push({ place, fields });
    else skip(path, `${place}: expected a JSON object`);
  };
  if (/^(\[|\{[ \t]*\n)/.test(text.replace(/^(?:\s*\/\/.*)*\s*/, ""))) {
    for (const [index, row] of [parseJson(text, path)].flat().entries())
      add(`${path}: row ${index + 1}`, row);
    return rows;
  }
  for (const [index, written] of text.split("\n").entries()) {
    // Files that were joined end to end have a byte order mark at each seam, which `trim` removes.
    const line = written.trim();
    if (line && !/^(#|\/\/)/.test(line))
      await orSkip(skip, path, () => add(`${path}:${index + 1}`, parseJson(line, path, index + 1)));
  }
  return rows;
}
