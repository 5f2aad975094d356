import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { metrics } from "../src/scoring/metrics.ts";
import { cellsInRange } from "../src/scoring/office/range-rule.ts";
import { readDocument } from "../src/scoring/office/read-document.ts";
import { readWorkbook } from "../src/scoring/office/read-workbook.ts";
import { FetchedFile } from "../src/scoring/value-schemas.ts";

const archive = (name, parts, batch) => {
  const entries = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return new FetchedFile(name, Buffer.from(zipSync(Object.fromEntries(entries))), batch);
};
const broken = new FetchedFile("broken", Buffer.from("not an archive"));

const p = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const docx = (...body) =>
  archive("a.docx", {
    "word/document.xml": `<w:document xmlns:w="w"><w:body>${body.join("")}</w:body></w:document>`,
  });
const cell = (text, properties = "") => `<w:tc><w:tcPr>${properties}</w:tcPr>${p(text)}</w:tc>`;
const table = (...rows) => `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
const linked = "<w:p><w:r><w:t>a</w:t><w:tab/></w:r><w:hyperlink><w:r><w:t>b</w:t></w:r></w:hyperlink></w:p>";

test.each([
  [docx(p("a "), p(""), p("b")), {}, 1],
  [docx(linked, table(cell("left out"))), {}, 1],
  [docx(p("a b")), { ignore_blanks: false }, 0],
  [docx(p("a"), p(" "), p("b")), { ignore_blanks: false, delete_empty_lines: true }, 1],
  [docx(p("b"), p("a")), {}, 0],
  [docx(p("B"), p("A")), { ignore_order: true, ignore_case: true }, 1],
  [docx(p("a")), { fuzzy_match: true }, 0.5],
  [broken, {}, 0],
])("compare_docx_files (%#)", (result, options, score) => {
  expect(metrics.get("compare_docx_files")(options)(result, docx(p("a"), p("b")))).toBe(score);
});

test("compare_docx_tables compares shapes and trimmed texts", () => {
  const score = (result) =>
    metrics.get("compare_docx_tables")({})(result, docx(table(cell("a") + cell("a"))));
  expect(score(docx(p("x"), table(cell(" a", '<w:gridSpan w:val="2"/>'))))).toBe(1);
  expect(score(docx(table(cell("a"), cell("a"))))).toBe(0);
});

test("a cell that spans more columns than a table can have is refused", () => {
  const { content } = docx(table(cell("a", '<w:gridSpan w:val="2000000000"/>')));
  expect(() => readDocument(content)).toThrow("more than 1000 columns");
});

function xlsx(sheet, cells, csv = "") {
  const written = Object.entries(cells).map(([name, value], at) =>
    typeof value === "number"
      ? `<c r="${name}"><v>${value}</v></c>`
      : `<c r="${name}" t="s"><v>${at}</v></c>`,
  );
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="${sheet}" r:id="one"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="one" Target="worksheets/s.xml"/></Relationships>',
    "xl/sharedStrings.xml": `<sst>${Object.values(cells)
      .map((text) => `<si><t>${text}</t></si>`)
      .join("")}</sst>`,
    "xl/worksheets/s.xml": `<worksheet><sheetData><row>${written.join("")}<c r="Z9"/></row></sheetData></worksheet>`,
  };
  return archive("book.xlsx", parts, new Map([[`book-${sheet}.csv`, Buffer.from(csv)]]));
}
const gold = xlsx("Sheet1", { A1: "Mill Road", B1: 1.5 }, "Mill Road,1.50\n");
const both = { sheet_idx0: 0, sheet_idx1: "ENSheet1" };
const ranges = (rule) => ({ type: "sheet_fuzzy", ...both, rules: [{ range: ["A1:B1"], ...rule }] });
const near = (ref) => ({
  type: "check_cell",
  sheet_idx: "RI0",
  coordinate: "B1",
  props: { value: { method: "approx:0.1", ref } },
});

test.each([
  [{ type: "sheet_data", ...both }, xlsx("Other", { B1: 1.50001, A1: "Mill Road" }), 1],
  [{ type: "sheet_data", ...both }, xlsx("Other", { A1: "Mill Road", B1: 1.501 }), 0],
  [{ type: "sheet_data", ...both }, xlsx("Other", { A1: "Mill Road", B1: 1.5, C1: 0 }), 0],
  [{ type: "sheet_data", ...both, sheet_idx0: "RNAbsent" }, gold, 0],
  [{ type: "sheet_data", ...both }, broken, 0],
  [{ type: "sheet_name" }, xlsx("Sheet1", {}), 1],
  [{ type: "sheet_name" }, xlsx("Other", {}), 0],
  [{ type: "sheet_print", ...both }, xlsx("Other", {}, "Mill Road,1.50\r\n\r\n"), 1],
  [{ type: "sheet_print", ...both }, xlsx("Other", {}, "Mill Road,1.5\n"), 0],
  [
    ranges({ type: "exact_match", normalization: [["Rd", "Road"]], trim_leadings: "+" }),
    xlsx("S", { A1: "+Mill Rd", B1: 1.5 }),
    1,
  ],
  [ranges({ type: "fuzzy_match", threshold: 90 }), xlsx("S", { A1: "Mill Rd", B1: 1.5 }), 0],
  [ranges({ type: "includes", ignore_case: true }), xlsx("S", { A1: "2 MILL ROAD", B1: 1.5 }), 1],
  [near(1.45), gold, 1],
  [near(1.3), gold, 0],
])("compare_table (%#)", (rule, result, score) => {
  expect(metrics.get("compare_table")({ rules: [rule] })(result, gold)).toBe(score);
});

test("a broken reference file is the scorer's fault", () => {
  expect(() => metrics.get("compare_docx_files")({})(docx(), broken)).toThrow("malformed: expected");
});

const anyText = fc.string({ unit: fc.constantFrom(..."a1 <&\né🌱"), minLength: 1 });
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

test("a range names the cells between its corners, row by row", async () => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const columns = ["", ...letters, "AA"].flatMap((start) => letters.map((letter) => start + letter));
  const size = fc.integer({ min: 1, max: 4 });
  await fc.assert(
    fc.property(
      fc.nat(columns.length - 4),
      fc.integer({ min: 1, max: 999 }),
      size,
      size,
      (left, top, width, height) => {
        const names = columns.slice(left, left + width);
        const cells = Array.from({ length: height }, (_, down) =>
          names.map((name) => name + (top + down)),
        ).flat();
        expect(cellsInRange(`${cells[0]}:${cells.at(-1)}`)).toEqual(cells);
        if (cells.length > 1) expect(() => cellsInRange(`${cells.at(-1)}:${cells[0]}`)).toThrow("empty");
      },
    ),
    { seed: 1 },
  );
});

test("a workbook and a document give back what was written in them", async () => {
  await fc.assert(
    fc.property(
      fc.array(
        fc.oneof(
          anyText,
          fc.integer().map((n) => n / 8),
        ),
      ),
      fc.array(anyText),
      (values, texts) => {
        const cells = values.map((value, at) => [`A${at + 1}`, value]);
        const written = cells.map(([name, value]) => [
          name,
          typeof value === "string" ? escaped(value) : value,
        ]);
        expect([...readWorkbook(xlsx("S", Object.fromEntries(written)).content).get("S")]).toEqual(cells);
        const row = ["x", ...texts].map((text) => cell(escaped(text))).join("");
        expect(readDocument(docx(...texts.map(escaped).map(p), table(row)).content)).toEqual({
          paragraphs: texts,
          tables: [[["x", ...texts.map((text) => text.trim())]]],
        });
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});
