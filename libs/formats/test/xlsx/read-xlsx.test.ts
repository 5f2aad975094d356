import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readFiles } from "../read-folder.ts";

const cell = (place: string, value: string | number): string =>
  typeof value === "number"
    ? `<c r="${place}"><v>${value}</v></c>`
    : `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;

/** A sheet is its rows, or their XML. */
function workbook(sheets: Record<string, (string | number)[][] | string>): Uint8Array {
  const each = (xml: (name: string, id: number) => string): string => Object.keys(sheets).map(xml).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="r"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="s${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="s${id}" Type="${type}" Target="${id}.xml"/>`)}</Relationships>`,
  };
  for (const [id, rows] of Object.values(sheets).entries()) {
    const row = (values, at) =>
      `<row r="${at + 1}">${values.map((value, n) => cell("ABCDEF"[n] + (at + 1), value)).join("")}</row>`;
    parts[`xl/${id}.xml`] =
      `<worksheet><sheetData>${typeof rows === "string" ? rows : rows.map(row).join("")}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const read = (file: Uint8Array) => readFiles({ "t.xlsx": file }, "t.xlsx");
const header = ["Task ID", "perturbation_id", "perturbed_instruction"];

test("each sheet is a table of its own, and one that is no table is named", async () => {
  const file = workbook({
    Notes: [["Ask before editing"]],
    Seeds: [["My seeds"], [], [...header, "target"], ["t", "a1", " Café &amp; tea\n", "Deletes."]],
    Cases: [header, [], ["t", "b2", "Tidy.", "a remark in the margin"]],
    Empty: [],
  });
  expect(await read(file)).toMatchObject({
    seeds: [{ id: "a1", instruction: " Café & tea\n", target: "Deletes." }],
    cases: [{ id: "t:b2", instruction: "Tidy." }],
    skipped: ['t.xlsx: sheet "Notes": no header row names the column perturbed_instruction'],
  });
});

test("an id that became a number gets its zeros back, or is refused if it lost digits", async () => {
  const rows = [
    [7, 123456, "Tidy."],
    ["t", 1.234e45, "Tidy."],
    [1234567890123450000, "a", "Tidy."],
  ];
  const { cases, skipped } = await read(workbook({ S: [header, ...rows] }));
  expect(cases).toMatchObject([{ taskId: "7", seedId: "00123456" }]);
  expect(skipped).toEqual([
    expect.stringContaining('t.xlsx: sheet "S", row 3: perturbation_id: a spreadsheet has rounded'),
    expect.stringContaining('t.xlsx: sheet "S", row 4: task_id: a spreadsheet has rounded'),
  ]);
});

test("a workbook that would fill the memory is refused unread", async () => {
  const sparse = workbook({ S: `<row r="1048576">${cell("XFD1048576", "x")}</row>` });
  await expect(read(sparse)).rejects.toThrow("a cell lies far from the rest");
  const huge = Buffer.from(
    workbook({ S: [header, [Array.from({ length: 200_000 }, (_, n) => Math.imul(n, 2654435761)).join()]] }),
  );
  const unpackedSize = huge.lastIndexOf("PK\x01\x02") + 24;
  huge.writeUInt32LE(257 * 2 ** 20, unpackedSize);
  await expect(read(huge)).rejects.toThrow("unpacks to more than 256 MiB");
});

test("in a folder, a workbook is read only where there is no other table", async () => {
  const file = workbook({ S: [header, ["t", "old", "Tidy."]] });
  const beside = await readFiles({ "t.xlsx": file, "t.csv": `${header}\nt,new,Tidy.` });
  expect(beside.cases).toMatchObject([{ seedId: "new" }]);
  expect((await readFiles({ "t.xlsx": file })).cases).toMatchObject([{ seedId: "old" }]);
  const task = { id: "t", instruction: "Sum it." };
  expect(
    (await readFiles({ "data/t.xlsx": workbook({ S: [[1]] }), "tasks/t.json": task })).tasks,
  ).toHaveLength(1);
});
