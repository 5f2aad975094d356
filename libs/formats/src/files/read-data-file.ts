import { type Document, isNode, parseDocument } from "yaml";
import type { z } from "zod";
import { BadFile, lineAt } from "./bad-file.ts";
import { parseFields } from "./check-fields.ts";
import { parseJson } from "./parse-json.ts";
import { parseYaml } from "./parse-yaml.ts";
import { readBytes } from "./read-bytes.ts";
import { decodeText, MAX_TEXT_BYTES } from "./read-text-file.ts";

export interface DataFile {
  path: string;
  value: unknown;
  /** `path:line` of a field such as `tasks[0].id`, or of its nearest parent that the file has. */
  locate(field: string): string;
}

export async function readDataFile(path: string, maxBytes = MAX_TEXT_BYTES): Promise<DataFile> {
  return parseDataFile(await readBytes(path, maxBytes), path);
}

/** Reads JSON if the name ends in `.json`, else YAML. Throws `BadFile`. */
export function parseDataFile(bytes: Uint8Array, path: string): DataFile {
  const text = decodeText(bytes, path);
  if (!text.trim()) throw new BadFile(`${path}: is empty`);
  if (/^\s*```/.test(text))
    throw new BadFile(`${path}: is in a Markdown fence; remove the lines of backticks`);
  const value = /\.json$/i.test(path) ? parseJson(text, path) : parseYaml(text, path);
  if (value === null) throw new BadFile(`${path}: holds no value`);
  let document: Document | undefined;
  const locate = (field: string): string => {
    document ??= parseDocument(text, { uniqueKeys: false });
    for (const keys: string[] = field.match(/[^.[\]]+/g) ?? []; keys.length > 0; keys.pop()) {
      const node = document.getIn(keys, true);
      if (isNode(node) && node.range) return `${path}:${lineAt(text, node.range[0])}`;
    }
    return path;
  };
  return { path, value, locate };
}

/** Reads a `.json` file as Python or a person saved it. Throws `BadFile`, with the line of each fault. */
export async function readJsonFile<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const { value, locate } = await readDataFile(path);
  return parseFields(schema, value, locate);
}
