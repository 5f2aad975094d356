import { isRecord } from "../files/is-record.ts";
import { parseJson } from "../files/parse-json.ts";
import { readTextFile } from "../files/read-text-file.ts";
import type { Skip } from "../import/or-skip.ts";
import { readJsonLines } from "./read-json-lines.ts";
import type { Row } from "./row.ts";

/** JSON Lines or a JSON list: either form turns up under either extension. */
export async function readJsonRows(path: string, skip: Skip): Promise<Row[]> {
  const text = (await readTextFile(path, { mayBeCutOff: true })).trimEnd();
  const start = text.replace(/^(?:\s*\/\/.*)*\s*/, "");
  if (!/^(\[|\{[ \t]*\n)/.test(start)) return readJsonLines(path, skip);
  const value = parseJson(text, path);
  return (Array.isArray(value) ? value : [value]).flatMap((fields, index) => {
    const place = `${path}: row ${index + 1}`;
    if (isRecord(fields)) return [{ place, fields }];
    skip(path, `${place}: expected an object`);
    return [];
  });
}
