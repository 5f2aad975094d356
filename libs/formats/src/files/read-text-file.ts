import { BadFile } from "./bad-file.ts";
import { type DecodeOptions, decodeText, undecodableLine } from "./decode-text.ts";
import { readBytes } from "./read-bytes.ts";

export async function readTextFile(path: string, options: DecodeOptions = {}): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return decodeText(bytes, options);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw new BadFile(`${path}: ${message}`);
    throw new BadFile(`${path}:${undecodableLine(bytes)}: is not UTF-8 or UTF-16 text; save it as UTF-8`);
  }
}
