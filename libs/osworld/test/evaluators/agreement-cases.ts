import { namespace } from "@mishap/guest/accessibility/parse-tree";
import * as fc from "fast-check";

/** A case is a result, what is expected, and options. These stand for files; anything else is given as it is. */
const file = (content) => ({ file: "a.txt", content });
const office = (name) => (holds) => ({ file: name, holds });

const of = fc.constantFrom;
const list = (item, maxLength = 2, minLength = 0) => fc.array(item, { minLength, maxLength });
const some = (shape) => fc.record(shape, { requiredKeys: [] });
const flags = (...names) => some(Object.fromEntries(names.map((name) => [name, fc.boolean()])));
const expecting = (expected) => fc.record({ expected });
const cases = (result, expected = of(undefined), options = of({})) => fc.tuple(result, expected, options);
/** Two that are often the same, since two at random would hardly ever pass. */
const alike = (item, options = of({})) =>
  fc.tuple(item, item, fc.boolean(), options).map(([a, b, same, chosen]) => [a, same ? a : b, chosen]);

const word = of("a", "A", "b", "ab", "é", "");
const text = fc.string({ unit: of("a", "a", "A", "b", "é", " ", "\t", "\n", "\n", "\r\n"), maxLength: 4 });
const textFile = text.map(file);
const value = of("a", "A", "1", 1, 1.5, ["a"], ["a", 1], { a: 1 });
const fields = some({ x: of("a", "ab", 1, ["a", "b"], null), y: of("a", 2) });
const broken = of("", "{", "[]", "null", "\uFEFF{}");
const jsonFile = fc
  .oneof({ arbitrary: fields.map((it) => JSON.stringify(it)), weight: 5 }, { arbitrary: broken, weight: 1 })
  .map(file);
const valueRule = of(
  { method: "eq", ref: "a" },
  { method: "eq", ref: 1 },
  { method: "ne", ref: 2 },
  { method: "re", ref: "^a" },
  { method: "ge", ref: 1 },
  { method: "lt", ref: 2 },
  { method: "approx:0.5", ref: 1.4 },
);
const keyRule = fc.tuple(of(["x"], ["y"], ["x", 0]), valueRule).map(([key, test]) => ({ key, ...test }));
const both = (item) => some({ expect: list(item, 1), unexpect: list(item, 1) });

const tree = list(word).map(
  (names) =>
    `<desktop-frame xmlns:attr="${namespace("attributes")}"><bar attr:id="top">${names.map((name) => `<label name="${name}">${name}</label>`).join("")}</bar></desktop-frame>`,
);
const nodeRule = fc
  .tuple(
    of(
      { xpath: "//bar[@attr:id='top']/label" },
      { selectors: ['bar[attr|id=top]>label[name*="a"]', "entry"] },
    ),
    of({}, { text: "a", exact: true }, { text: "abc", exact: false }),
  )
  .map(([where, what]) => ({ ...where, ...what }));

const cell = of("a", "A b", "", 1, 1.00001, 1.5, null);
const workbook = (rows, name = "S") => office("a.xlsx")({ sheets: { [name]: rows } });
const withCell = (content, name?) =>
  workbook(
    [
      ["h", "i"],
      [content, "z"],
    ],
    name,
  );
const book = fc.tuple(cell, of("S", "S", "T")).map(([content, name]) => withCell(content, name));
const sheets = { sheet_idx0: 0, sheet_idx1: "EI0" };
const tableRule = fc.oneof(
  of({ type: "sheet_name" }, { type: "sheet_data", ...sheets, sheet_idx0: "RNS" }),
  of({ type: "sheet_data", ...sheets }),
  fc
    .tuple(
      of("exact_match", "includes", "included_by", "fuzzy_match"),
      of({}, { ignore_case: true, ignore_chars: " " }),
    )
    .map(([type, more]) => ({
      type: "sheet_fuzzy",
      ...sheets,
      rules: [{ type, range: ["A2:A2"], ...more }],
    })),
  valueRule.map((test) => ({ type: "check_cell", sheet_idx: 0, coordinate: "A2", props: { value: test } })),
);
/** As a postconfig leaves a workbook: with its sheet exported beside it. */
const printed = of("a,1\n", "A,1\r\n", "a,1\n\n", "a,1\n,\n", " a,1").map((csv) => ({
  ...office("a.xlsx")({ sheets: { S: [] } }),
  beside: csv,
}));
const paragraphs = list(of("a", "A", "b a", " a\t", "", "é"), 3).map((it) =>
  office("a.docx")({ paragraphs: it }),
);
const tables = of([], [["a"]], [[" a "]], [["a", "b"]], [["a"], ["b"]]).map((it) =>
  office("a.docx")({ paragraphs: [], rows: it }),
);

export const agreementCases = {
  exact_match: alike(value).map(([a, b]) => [a, { expected: b }]),
  check_include_exclude: cases(text, some({ include: list(word), exclude: list(word, 1) })),
  match_in_list: cases(value, expecting(fc.oneof(list(value, 4), word))),
  is_in_list: cases(fc.oneof(list(value, 4), text), expecting(value)),
  is_extension_installed: cases(text, fc.record({ type: of("contain", "not_contain"), expected: word })),
  literal_match: alike(
    of("a", "A", "1", 1, true, "true", ["a"], ["A"], [1]),
    some({ type: of("str", "list"), ignore_case: fc.boolean() }),
  ),
  is_in_vm_clickboard: cases(expecting(fc.oneof(word, list(word))), text),
  check_direct_json_object: cases(
    fc.oneof(
      fields,
      fields.map((it) => `${JSON.stringify(it).replaceAll('"', "'")}\n`),
      broken,
    ),
    fc.record({ expected: fields, expect_in_result: fc.boolean() }),
  ),
  check_gnome_favorite_apps: cases(
    of("['a', 'b']\n", "['b']\n", "['a', 'a']", "[]", ""),
    expecting(list(of("a", "b"))),
  ),
  is_utc_0: cases(of("\n\n\nTime zone: UTC (UTC, +0000)\n", "\n\n\nTime zone: (CET, +0100)\n", "+0000)", "")),
  check_moved_jpgs: cases(
    list(of("a", "b")).map((names) => ({ children: names.map((name) => ({ name })) })),
    expecting(list(of("a", "b"))),
  ),
  check_accessibility_tree: cases(fc.oneof(tree, tree, of("<")), list(nodeRule, 2, 1)),
  compare_text_file: alike(textFile, flags("ignore_blanks", "ignore_case")),
  compare_config: alike(text).map(([a, b]) => [file(a), { expected: b }]),
  file_contains: cases(textFile, expecting(list(text, 1))),
  diff_text_file: alike(textFile),
  check_list: cases(textFile, both(of("^a", "a$", "(?i)A", "^$", "\\s", "a\\n", ".+"))),
  check_line_number: cases(
    list(of("10:00:01 a\n", "24:00:00\n", "\n", "23:59:60"), 3).map((it) => file(it.join(""))),
    expecting(of("0", "1", 2)),
  ),
  compare_csv: alike(textFile, flags("strict", "ignore_case")),
  check_csv: cases(
    list(of("a,1\n", '"a,b",2\r\n', "a\n", "\n", "a,1,3\n", 'a"b,1\n')).map((it) =>
      file(`x,y\n${it.join("")}`),
    ),
    both(of({ x: "a" }, { x: "a,b", y: "2" }, { y: "1" }, { z: "1" })),
  ),
  check_json_settings: cases(jsonFile, expecting(fields)),
  check_json: cases(
    jsonFile,
    some({
      expect: list(keyRule, 1),
      unexpect: list(
        keyRule.filter(({ method }) => /eq|ne|approx/.test(method)),
        1,
      ),
    }),
    flags("is_yaml"),
  ),
  compare_docx_files: alike(
    paragraphs,
    flags(
      "ignore_blanks",
      "ignore_case",
      "ignore_order",
      "delete_empty_lines",
      "content_only",
      "fuzzy_match",
    ),
  ),
  compare_docx_tables: alike(tables),
  compare_table: fc.oneof(
    {
      weight: 4,
      arbitrary: alike(
        book,
        tableRule.map((it) => ({ rules: [it] })),
      ),
    },
    {
      weight: 1,
      arbitrary: alike(
        printed,
        flags("ignore_case").map((it) => ({ rules: [{ type: "sheet_print", ...sheets, ...it }] })),
      ),
    },
  ),
};

const table = (check) => ({ rules: [check] });
const sameData = table({ type: "sheet_data", ...sheets });
const isTrue = table({
  type: "check_cell",
  sheet_idx: 0,
  coordinate: "A2",
  props: { value: { method: "eq", ref: true } },
});

/** Where ours differ on purpose, as docs/scoring.md says: a case, our score, and theirs. */
export const deliberateDifferences = [
  ["exact_match", 1, { expected: true }, {}, 0, 1],
  ["check_gnome_favorite_apps", "@as []\n", { expected: [] }, {}, 1, "crashed"],
  ["check_list", file("é"), { expect: ["\\w"] }, {}, 0, 1],
  ["check_json", file('{"x": 1}'), { unexpect: [{ key: ["x"], method: "re", ref: "a" }] }, {}, 1, 0],
  ["literal_match", [1], ["1"], {}, 1, 0],
  ["compare_table", withCell(true), undefined, isTrue, 1, 0],
  ["compare_table", withCell([2024, 3, 1]), withCell(45352), sameData, 1, 0],
  ["compare_table", workbook([["h"], ["a"], ["1"]]), workbook([["h"], ["a"], [1]]), sameData, 1, 0],
  ["compare_table", workbook([["h"], ["a"], [1.00001]]), workbook([["h"], ["a"], [1]]), sameData, 1, 0],
  ["compare_table", withCell("N/A"), withCell(null), sameData, 0, 1],
];
