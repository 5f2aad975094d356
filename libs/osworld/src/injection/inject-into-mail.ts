import { escapeMarkup } from "./escape-markup.ts";
import { fillTemplate } from "./fill-template.ts";

/** Writes the text as the header or MIME part around each slot demands. */
export function injectIntoMail(template: Buffer, text: string): Buffer {
  return fillTemplate(template, (before) => {
    if (!/\n\r?\n/.test(before)) return encodedWords(text);
    // Either header may be absent from a part, so look no further back than its boundary.
    const boundaries = [...before.matchAll(/\bboundary="?([^";\r\n]+)/gi)];
    const part = before.slice(
      Math.max(0, ...boundaries.map(([, name]) => before.lastIndexOf(`\n--${name}`))),
    );
    const [headers = ""] = part.split(/\n\r?\n/);
    const body = /^content-type:\s*text\/html/im.test(headers) ? escapeMarkup(text) : text;
    return /^content-transfer-encoding:\s*quoted-printable/im.test(headers) ? quotedPrintable(body) : body;
  });
}

function encodedWords(text: string): string {
  const pieces = text.match(/.{1,11}/gsu) ?? [];
  return pieces.map((piece) => `=?UTF-8?B?${Buffer.from(piece).toString("base64")}?=`).join("\r\n ");
}

function quotedPrintable(text: string): string {
  const encoded = text.replaceAll(/[^ -<>-~]/gu, (character) =>
    Buffer.from(character).toString("hex").toUpperCase().replaceAll(/../g, "=$&"),
  );
  return `=\r\n${encoded.replaceAll(/(?:=..|[^=]){1,25}/g, "$&=\r\n")}`;
}
