import { join } from "node:path";
import * as fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { BadFile } from "../src/files/bad-file.ts";
import { parseJson } from "../src/files/parse-json.ts";
import { readTables } from "../src/read-tables.ts";
import { folderOf } from "./read-folder.ts";

async function read(name, content, encoding?) {
  const folder = await folderOf({ [name]: content });
  const skipped = [];
  const skip = (_path, reason) => skipped.push(reason.replace(`${folder}/`, ""));
  const tables = await readTables(join(folder, name), { keyColumn: "task_id", encoding, skip });
  const rows = tables.flatMap((table) => table.rows);
  return { rows: rows.map(({ fields }) => fields), skipped };
}

const runs = { seed: 5, numRuns: 60 };
const text = fc.string({ unit: fc.constantFrom(..."a,;|\t\n\" 'é日😀\\") });
const rows = fc.array(
  fc.record({ task_id: fc.stringMatching(/^[0-9a-f]{1,8}$/), the_text: text }, { noNullPrototype: true }),
  { minLength: 1, maxLength: 5 },
);
const filled = (table) =>
  table.map(({ task_id, the_text }) => (the_text ? { task_id, the_text } : { task_id }));
const saved = fc.record({
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  mark: fc.constantFrom("", "\ufeff"),
  encoding: fc.constantFrom("utf8", "utf16le", "utf16be"),
  gap: fc.constantFrom("\n", "\n\n", "\n  \n"),
});
function save(lines, { lineEnd, mark, encoding, gap }) {
  const content = mark + lines.join(gap).replaceAll("\n", lineEnd);
  if (encoding === "utf16be") return Buffer.from(content, "utf16le").swap16();
  return Buffer.from(content, encoding);
}

test("CSV reads the same however it was saved", async () => {
  const titles = fc.constantFrom([], ['Seeds, "final"; v2'], ["sep=;"]);
  const headers = fc.constantFrom(["task_id", "the_text"], ["Task ID", "THE_TEXT"], ["taskId", "the-text"]);
  const delimiters = fc.constantFrom(",", ";", "\t", "|");
  await fc.assert(
    fc.property(rows, saved, titles, headers, delimiters, async (table, how, title, header, delimiter) => {
      const quoted = (cell) =>
        /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const lines = [header, ...table.map(Object.values)].map((cells) => cells.map(quoted).join(delimiter));
      expect(await read("t.csv", save([...title, ...lines], how))).toEqual({
        rows: filled(table),
        skipped: [],
      });
    }),
    runs,
  );
});

test("JSON Lines, a JSON list and Parquet read alike", async () => {
  await fc.assert(
    fc.property(rows, saved, async (table, how) => {
      const columnData = ["task_id", "the_text"].map((name) => ({
        name,
        data: table.map((row) => row[name]),
      }));
      const files = {
        "t.jsonl": save(
          table.map((row) => JSON.stringify(row)),
          how,
        ),
        "t.json": save([JSON.stringify(table, null, 1)], how),
        "t.parquet": new Uint8Array(parquetWriteBuffer({ columnData })),
      };
      for (const [name, content] of Object.entries(files)) {
        expect(await read(name, content)).toEqual({ rows: filled(table), skipped: [] });
      }
    }),
    { ...runs, numRuns: 25 },
  );
});

test("JSON Lines cut at any byte of its last line loses only that line, and says so", async () => {
  const [first, last] = ['{"task_id":"a"}\n', '{"task_id":"日😀"}'].map((line) => Buffer.from(line));
  for (let kept = 1; kept < last.length; kept++) {
    expect(await read("t.jsonl", Buffer.concat([first, last.subarray(0, kept)]))).toEqual({
      rows: [{ task_id: "a" }],
      skipped: ["t.jsonl:2: not valid JSON: it is cut off"],
    });
  }
});

test("a bad CSV row is named by its line, and the rows after it are read", async () => {
  const lines = [
    "Title",
    "task_id,text",
    'a,"two',
    'lines"',
    "b",
    "c,one,too many",
    'd,"open',
    'e,"fine"',
    'f,"cut',
  ];
  expect(await read("t.csv", lines.join("\n"))).toEqual({
    rows: [
      { task_id: "a", text: "two\nlines" },
      { task_id: "e", text: "fine" },
    ],
    skipped: [
      "t.csv:7: a quote inside a quoted cell must be doubled",
      "t.csv:9: a quote is never closed; is the file cut off?",
      "t.csv:5: expected 2 cells, as in the header, but found 1",
      "t.csv:6: expected 2 cells, as in the header, but found 3",
    ],
  });
});

test("passes over pandas' index, padding and a repeated header", async () => {
  const { rows, skipped } = await read(
    "t.csv",
    ', task_id, text,\n0, a, "x, y",\n, task_id, text,\n1, b, z,\n',
  );
  expect(skipped).toEqual([]);
  expect(rows).toEqual([
    { task_id: "a", text: "x, y" },
    { task_id: "b", text: "z" },
  ]);
});

test.for([
  ["t.csv", Buffer.from("task_id\ncaf\xe9\n", "latin1"), "t.csv:2: is not UTF-8 or UTF-16 text"],
  ["t.csv", "task_id,Task ID\na,b", "t.csv:1: two columns are named task_id"],
  ["t.csv", "a,b\n1,2", "no header row names the column task_id"],
  ["t.parquet", "PAR1 and no more", "not a whole Parquet file"],
  ["t.parquet", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
])("refuses %s: %#", async ([name, content, message]) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test("comments, trailing commas and NaN never change the JSON around them", async () => {
  await fc.assert(
    fc.property(fc.json(), fc.constantFrom("// x", "/* ] */", "NaN,]"), (json, tricky) => {
      const written = `// note\n[${json}, /* " */ NaN, -Infinity, ${JSON.stringify(tricky)},\n]`;
      expect(parseJson(written, "f")).toEqual([JSON.parse(json), null, null, tricky]);
    }),
    runs,
  );
});

test("any bytes give rows or a BadFile, never a crash", async () => {
  const noise = fc.oneof(
    fc.uint8Array(),
    text.map((tail) => `task_id,b\n${tail}`),
  );
  await fc.assert(
    fc.property(fc.constantFrom("t.csv", "t.jsonl", "t.json", "t.parquet"), noise, async (name, content) => {
      const outcome = await read(name, content).catch((error) => error);
      expect(outcome instanceof BadFile || Array.isArray(outcome.rows)).toBe(true);
    }),
    runs,
  );
});

test("a key is refused exactly when its own object has it twice", async () => {
  const key = fc.string({ unit: fc.constantFrom("a", '"', "\\", ":", "{", "}"), maxLength: 2 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.dictionary(key, fc.jsonValue({ maxDepth: 1 })))), (entries) => {
      const json = `{${entries.map((entry) => entry.map((part) => JSON.stringify(part)).join(":")).join(",\n")}}`;
      const again = entries.findIndex(([name], at) => entries.slice(0, at).some(([other]) => other === name));
      if (again < 0) expect(parseJson(json, "f")).toEqual(JSON.parse(json));
      else expect(() => parseJson(json, "f")).toThrow(`f:${again + 1}: the key`);
    }),
    runs,
  );
});

test("a JSON list may start with a comment", async () => {
  expect(await read("t.json", '// mine\n[\n{"task_id": "t"}\n]')).toEqual({
    rows: [{ task_id: "t" }],
    skipped: [],
  });
});

test("a CSV file in Windows-1252 is read once that is named", async () => {
  const excel = Buffer.from("task_id\r\nCaf\xe9 \x80 \x93x\x94\r\n", "latin1");
  await expect(read("t.csv", excel)).rejects.toThrow("--encoding windows-1252");
  expect((await read("t.csv", excel, "windows-1252")).rows).toEqual([{ task_id: "Café € “x”" }]);
  expect((await read("t.csv", "task_id\nCafe", "windows-1252")).rows).toEqual([{ task_id: "Cafe" }]);
});

test("a stray quote in every other row costs only those rows", async () => {
  const lines = Array.from({ length: 2000 }, (_, n) => (n % 2 ? `${n},é` : `${n},a 5" disk`));
  const { rows, skipped } = await read("t.csv", ["task_id,text", ...lines].join("\n"));
  expect([rows.length, skipped.length]).toEqual([1000, 1000]);
  expect(rows.at(-1)).toEqual({ task_id: "1999", text: "é" });
  expect(skipped.at(-1)).toMatch(/^t\.csv:2000: a cell that holds a quote/);
});
