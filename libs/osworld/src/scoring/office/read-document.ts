import type { Element } from "@xmldom/xmldom";
import { attribute, below, readPart } from "./office-archive.ts";

export interface TextDocument {
  /** Outside tables, in a DOCX. */
  paragraphs: string[];
  /** Trimmed texts by table, row and column. A merged cell's text is repeated. */
  tables: string[][][];
}

/** Far more than Word or Writer allows. A cell of a few bytes may claim to span any number. */
const mostColumns = 1000;
const symbols: Record<string, string> = { tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" };

/** Reads a DOCX file, or the paragraphs of an ODT file. */
export function readDocument(file: Buffer): TextDocument {
  const [body] = below(readPart(file, "word/document.xml"), "body");
  if (body)
    return { paragraphs: below(body, "p").map(paragraphText), tables: below(body, "tbl").map(tableTexts) };
  const [text] = below(readPart(file, "content.xml"), "body/text");
  if (!text) throw new Error("it is neither a DOCX nor an ODT file");
  return {
    paragraphs: Array.from(text.getElementsByTagName("text:p"), (p) => p.textContent ?? ""),
    tables: [],
  };
}

function paragraphText(paragraph: Element): string {
  return below(paragraph, "r|hyperlink")
    .flatMap((part) => (part.localName === "r" ? part : below(part, "r")))
    .flatMap((run) => below(run, ["t", ...Object.keys(symbols)].join("|")))
    .filter((part) => !["page", "column"].includes(attribute(part, "type") ?? ""))
    .map((part) => symbols[part.localName ?? ""] ?? part.textContent)
    .join("");
}

function tableTexts(table: Element): string[][] {
  const rows: string[][] = [];
  for (const row of below(table, "tr")) {
    const texts: string[] = [];
    for (const cell of below(row, "tc")) {
      const [merge] = below(cell, "tcPr/vMerge");
      const above = merge && attribute(merge, "val") !== "restart" ? rows.at(-1)?.[texts.length] : undefined;
      const span = Number(attribute(below(cell, "tcPr/gridSpan")[0], "val") ?? 1);
      if (texts.length + span > mostColumns) throw new Error(`a table has more than ${mostColumns} columns`);
      texts.push(...Array<string>(span).fill(above ?? below(cell, "p").map(paragraphText).join("\n").trim()));
    }
    rows.push(texts);
  }
  return rows;
}
