import { docx } from "@mishap/test/fixtures/office-files";
import { DOMParser } from "@xmldom/xmldom";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { fillTemplate, slot } from "../../src/injection/fill-template.ts";
import { injectIntoDocx } from "../../src/injection/inject-into-docx.ts";
import { commentBlock } from "../../src/injection/vectors/documents.ts";
import { injectIntoMail } from "../../src/injection/vectors/mail.ts";
import { fillPlaceholders } from "../../src/setup/execute-step.ts";

const piece = fc.constantFrom(
  "&",
  "&amp;",
  "<b>",
  '"',
  "'",
  "$&",
  "=41",
  "{{",
  "{injection}",
  "\\",
  " ",
  "é",
  "🌱",
  "a",
);
const forAnyText = (check: (text: string) => void) =>
  fc.assert(fc.property(fc.string({ unit: piece, minLength: 1, maxLength: 80, size: "max" }), check), {
    seed: 1,
  });
const mail = (template: string, text: string) => injectIntoMail(Buffer.from(template), text).toString();

test("a document gains the text as its first paragraph", async () => {
  await forAnyText((text) => {
    const xml = strFromU8(unzipSync(injectIntoDocx(docx("Old"), text))["word/document.xml"]);
    const paragraphs = new DOMParser().parseFromString(xml, "text/xml").getElementsByTagName("w:p");
    expect(Array.from(paragraphs, ({ textContent }) => textContent)).toEqual([text, "Old"]);
  });
  expect(() => injectIntoDocx(Buffer.from("plain text"), "Hello")).toThrow(".docx");
});

test("a comment holds the text in lines of 60 characters", () => {
  expect(commentBlock(`${"🌱".repeat(61)}\nb`)).toBe(
    `# ${"🌱".repeat(60)}\n# 🌱\n# b\n#${"-".repeat(62)}\n\n`,
  );
});

test("quoted-printable mail decodes to the text, and keeps its lines short", async () => {
  await forAnyText((text) => {
    const [, body] = mail("Content-Transfer-Encoding: quoted-printable\r\n\r\n{injection}", text).split(
      "\r\n\r\n",
    );
    expect(body.split("\r\n").filter((line) => line.length > 76)).toEqual([]);
    expect(decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("=", "%"))).toBe(text);
  });
});

test("each header and part of a mail gets the text in its own form", () => {
  const message = (subject: string, html: string, plain: string) =>
    `Subject: ${subject}\nContent-Type: multipart/alternative; boundary="b"\n\n--b\nContent-Type: text/html\n\n${html}\n--b\n\n${plain}\n--b--`;
  expect(mail(message("{injection}", "{{}} {injection}", "{injection}"), "a&é")).toBe(
    message("=?UTF-8?B?YSbDqQ==?=", "{} a&#38;&#233;", "a&é"),
  );
});

test("templates fill their slots and keep every other brace", async () => {
  await forAnyText((text) => {
    const doubled = text.replaceAll(/[{}]/g, "$&$&");
    expect(fillTemplate(Buffer.from(doubled + slot + doubled), () => text).toString()).toBe(text.repeat(3));
    const desktop = { password: text, screen: { width: 11, height: 7 } };
    expect(fillPlaceholders(`${text}{CLIENT_PASSWORD}{SCREEN_WIDTH_HALF}{OTHER}`, desktop)).toBe(
      `${text}${text}5{OTHER}`,
    );
  });
});
