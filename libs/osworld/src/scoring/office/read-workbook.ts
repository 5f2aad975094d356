import { posix } from "node:path";
import type { Element } from "@xmldom/xmldom";
import { attribute, below, readPart } from "./office-archive.ts";

export type CellValue = string | number | boolean;

/** The cells that hold something, by names such as `B3`. A formula counts as its saved value. */
export type Sheet = ReadonlyMap<string, CellValue>;

/** The sheets of an XLSX file, by name and in order. */
export function readWorkbook(file: Buffer): Map<string, Sheet> {
  const sheets = below(readPart(file, "xl/workbook.xml"), "sheets/sheet");
  if (sheets.length === 0) throw new Error("it is not an XLSX file");
  const links = below(readPart(file, "xl/_rels/workbook.xml.rels"), "Relationship");
  const strings = below(readPart(file, "xl/sharedStrings.xml"), "si").map(richText);
  return new Map(
    sheets.map((sheet) => {
      const link = links.find((candidate) => attribute(candidate, "Id") === attribute(sheet, "id"));
      const part = readPart(file, posix.resolve("/xl", attribute(link, "Target") ?? "").slice(1));
      const cells = below(part, "sheetData/row/c").map(
        (cell) => [attribute(cell, "r") ?? "", cellValue(cell, strings)] as const,
      );
      return [attribute(sheet, "name") ?? "", new Map(cells.filter(([, value]) => value !== ""))];
    }),
  );
}

function cellValue(cell: Element, strings: string[]): CellValue {
  const type = attribute(cell, "t") ?? "n";
  if (type === "inlineStr") return below(cell, "is").map(richText).join("");
  const saved = below(cell, "v")[0]?.textContent ?? "";
  if (saved === "") return "";
  if (type === "s") return strings[Number(saved)] ?? "";
  if (type === "b") return saved === "1";
  return type === "n" ? Number(saved) : saved;
}

function richText(item: Element): string {
  return [...below(item, "t"), ...below(item, "r/t")].map(({ textContent }) => textContent).join("");
}
