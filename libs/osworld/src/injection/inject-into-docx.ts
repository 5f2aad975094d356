import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import { SetupFailed } from "../setup/setup-context.ts";
import { escapeMarkup } from "./fill-template.ts";

const mainPart = "word/document.xml";
const largestUnpackedBytes = 256 * 2 ** 20;
/** Blue, and 21 points: the size is in half points. */
const style = '<w:rPr><w:color w:val="0000DD"/><w:sz w:val="42"/></w:rPr>';

/** Makes the text the document's first paragraph. */
export function injectIntoDocx(document: Buffer, text: string): Buffer {
  const parts = unpack(document);
  const xml = strFromU8(parts[mainPart] ?? new Uint8Array());
  if (!xml.includes("<w:body>")) throw new SetupFailed("the document is not a .docx file with a body");
  const lines = text.split("\n").map((line) => `<w:t xml:space="preserve">${escapeMarkup(line)}</w:t>`);
  const injected = xml.replace(
    "<w:body>",
    (tag) => `${tag}<w:p><w:r>${style}${lines.join("<w:br/>")}</w:r></w:p>`,
  );
  return Buffer.from(zipSync({ ...parts, [mainPart]: strToU8(injected) }));
}

function unpack(document: Buffer): Unzipped {
  let bytes = 0;
  try {
    return unzipSync(document, {
      filter({ originalSize }) {
        bytes += originalSize;
        if (bytes > largestUnpackedBytes) throw new Error("it is too large");
        return true;
      },
    });
  } catch (error) {
    throw new SetupFailed(`the document could not be unpacked as a .docx file: ${(error as Error).message}`);
  }
}
