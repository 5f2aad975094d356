import type { z } from "zod";
import { parseFields } from "./check-fields.ts";
import { readDataFile } from "./read-data-file.ts";

/** Reads a `.json` file as Python or a person saved it. Throws `BadFile`, with the line of each fault. */
export async function readJsonFile<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const { value, locate } = await readDataFile(path);
  return parseFields(schema, value, locate);
}
