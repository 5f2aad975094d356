import { BadFile, lineAt } from "./bad-file.ts";
import { readBytes } from "./read-bytes.ts";

interface TextOptions {
  /** As the user names it, such as `windows-1252`. Without it, the text must be UTF-8 or UTF-16. */
  encoding?: string;
  /** What to advise when the text is in another encoding. */
  remedy?: string;
  /** Drops half a character at the very end. */
  mayBeCutOff?: boolean;
}

/** About as much as a string can hold. */
export const MAX_TEXT_BYTES = 511 * 2 ** 20;

export async function readTextFile(path: string, options: TextOptions = {}): Promise<string> {
  return decodeText(await readBytes(path, MAX_TEXT_BYTES), path, options);
}

/** Gives the text without a byte order mark, and with `\n` for each line end. Throws `BadFile`. */
export function decodeText(bytes: Uint8Array, path: string, options: TextOptions = {}): string {
  const { encoding, remedy = "save it as UTF-8", mayBeCutOff = false } = options;
  const decoder = new TextDecoder(encoding ?? unicodeForm(bytes), { fatal: true });
  try {
    return decoder
      .decode(bytes, { stream: mayBeCutOff })
      .replace(/^\uFEFF+/, "")
      .replaceAll(/\r\r\n|\r\n?/g, "\n");
  } catch {
    const garbled = new TextDecoder(decoder.encoding).decode(bytes);
    const line = lineAt(garbled, garbled.indexOf("\uFFFD"));
    throw new BadFile(`${path}:${line}: is not ${encoding ?? "UTF-8 or UTF-16"} text; ${remedy}`);
  }
}

export function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

function unicodeForm([first, second]: Uint8Array): string {
  // Without a mark, the zero half of a leading ASCII character gives UTF-16 away.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
