import { lineAt } from "./bad-file.ts";

export interface DecodeOptions {
  /** Drops half a character at the very end. */
  mayBeCutOff?: boolean;
}

/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark. Throws on other bytes. */
export function decodeText(bytes: Uint8Array, { mayBeCutOff = false }: DecodeOptions = {}): string {
  return new TextDecoder(encodingOf(bytes), { fatal: true })
    .decode(bytes, { stream: mayBeCutOff })
    .replace(/^\uFEFF+/, "")
    .replaceAll(/\r\r\n|\r\n?/g, "\n");
}

export function undecodableLine(bytes: Uint8Array): number {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return lineAt(text, text.indexOf("\uFFFD"));
}

function encodingOf([first, second]: Uint8Array): string {
  // Without a mark, the zero half of a leading ASCII character gives UTF-16 away.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
