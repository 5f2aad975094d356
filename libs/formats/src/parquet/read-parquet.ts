import { parquetReadObjects, toJson } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { BadFile } from "../files/bad-file.ts";
import { readBytes } from "../files/read-bytes.ts";
import type { Row } from "../import/table.ts";

export async function readParquet(path: string): Promise<Row[]> {
  const file = new Uint8Array(await readBytes(path)).buffer;
  const records = await parquetReadObjects({ file, compressors }).catch((error: Error) => {
    throw new BadFile(`${path}: not a whole Parquet file: ${error.message}`);
  });
  return records.map((record, index) => ({
    place: `${path}: row ${index + 1}`,
    fields: toJson(record) as Row["fields"],
  }));
}
