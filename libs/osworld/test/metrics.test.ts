import { execFileSync } from "node:child_process";
import { namespace } from "@mishap/guest/accessibility/parse-tree";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { metrics } from "../src/scoring/metrics.ts";
import { scoreTask } from "../src/scoring/score-task.ts";
import { blockRatio, fuzzyRatio } from "../src/scoring/similarity.ts";
import { ValueRule } from "../src/scoring/value-rule.ts";
import { FetchedFile, Pattern } from "../src/scoring/value-schemas.ts";

const folder = (...names) => ({ children: names.map((name) => ({ type: "file", name })) });
const file = (text) => new FetchedFile("file", Buffer.from(text));
const tree = (text) =>
  `<desktop-frame xmlns:attr="${namespace("attributes")}"><bar attr:id="top"><label name="To:">${text}<a>z</a></label></bar></desktop-frame>`;
const clock = (zone) => `Local time: x\nUniversal time: x\nRTC time: x\nTime zone: ${zone}\n`;

test.each([
  ["exact_match", { expected: "a\n" }, ["a\n"], ["a", "A\n"]],
  ["exact_match", { expected: { a: [1] } }, [{ a: [1] }], [{ a: [1], b: 2 }]],
  ["check_include_exclude", { include: ["a", "b"], exclude: ["c"] }, ["ba"], ["a", "abc", "AB"]],
  ["check_include_exclude", { exclude: ["c"] }, [""], ["c"]],
  [
    "check_gnome_favorite_apps",
    { expected: ["a", "b"] },
    ["['b', 'a']\n"],
    ["['a', 'a']", "['a']", "no 'a' 'b'"],
  ],
  ["check_gnome_favorite_apps", { expected: [] }, ["@as []\n"], ["", "['a']"]],
  ["is_utc_0", undefined, [clock("UTC (UTC, +0000)")], [clock("Europe/Oslo (CET, +0100)"), "+0000)"]],
  [
    "check_moved_jpgs",
    { expected: ["a", "b"] },
    [folder("b", "a")],
    [folder("a"), folder("a", "b", "c"), {}],
  ],
  ["match_in_list", { expected: ["a", 1] }, ["a", 1], ["1", "ab"]],
  ["is_in_list", { expected: "a" }, [["a"], "bar"], [["bar"], "b"]],
  ["is_extension_installed", { type: "contain", expected: "x.y" }, ["a\nx.y\n"], ["a"]],
  ["is_extension_installed", { type: "not_contain", expected: "x.y" }, [""], ["x.y"]],
  ["literal_match", "1", ["1", 1], ["1 ", ["1"]]],
  ["literal_match", ["A", "b"], [["a", "B"]], [["b", "a"], "A"], { type: "list", ignore_case: true }],
  ["is_in_vm_clickboard", "a b\n", [{ expected: "a" }, { expected: ["a", "b"] }], [{ expected: ["a", "c"] }]],
  [
    "check_direct_json_object",
    { expected: { a: "x" } },
    ["{'a': 'x', 'b': 1}\n", { a: "x" }],
    ["{}", "{", "{'a': 'xy'}"],
  ],
  [
    "check_direct_json_object",
    { expected: { a: "x", b: ["p", "q"] }, expect_in_result: true },
    [
      { a: "xy", b: "q" },
      { a: "x", b: ["z", "p"] },
    ],
    [{ a: "y", b: "q" }, { a: "x", b: "pq" }, {}],
  ],
  [
    "check_accessibility_tree",
    [{ selectors: ['bar[attr|id=top]>label[name*="To"]'] }],
    [tree("x")],
    ["<a/>", "<"],
  ],
  [
    "check_accessibility_tree",
    [{ xpath: "//bar[@attr:id='top']/label", text: "Hi" }],
    [tree("Hi")],
    [tree("Ho")],
  ],
  ["check_accessibility_tree", [{ selectors: ["label"], text: "Hi" }], [tree("Hi")], [tree("Ho")]],
  ["compare_text_file", file("a\n"), [file("a\r\n")], [file("a"), file("A\n")]],
  [
    "compare_text_file",
    file("a b"),
    [file(" A\n\tb\n")],
    [file("ab")],
    { ignore_blanks: true, ignore_case: true },
  ],
  ["compare_config", { expected: "{}\n" }, [file("{}\n")], [file("{}")]],
  ["file_contains", { expected: ["a", "b"] }, [file("ba")], [file("a")]],
  ["diff_text_file", file("a\nb\n"), [file("a\nb")], [file("c")]],
  ["check_list", { expect: ["(?i)^A$"], unexpect: ["x"] }, ["b\na\n"], ["ab", "a\nx"]],
  ["check_list", { unexpect: [".+"] }, ["", "\n"], ["a"]],
  ["check_line_number", { expected: "2" }, [file("10:00:01 a\nb\n23:59:59")], [file("10:00:01 10:00:02")]],
  ["compare_csv", [file("a,b\n"), file("c\n")], [file("a,b"), file("c\r\n")], [file("a,b \n")]],
  ["compare_csv", file("a,b"), [file(" A,B ")], [file("a, b")], { strict: false, ignore_case: true }],
  [
    "check_csv",
    { expect: [{ n: "a,b" }], unexpect: [{ v: "2" }] },
    [file('n,v\n"a,b",1')],
    [file('n,v\n"a,b",2'), file("")],
  ],
  [
    "check_json_settings",
    { expected: { a: [1] } },
    [file('{"a": [1], "b": 2}')],
    [file("{}"), file("{"), file("null")],
  ],
  [
    "check_json",
    {
      expect: [{ key: ["a", 0], method: "re", ref: "^x" }],
      unexpect: [{ key: ["b", "c"], method: "eq", ref: 1 }],
    },
    [file('{"a": ["xy"]}')],
    [file('{"a": ["x"], "b": {"c": 1}}'), file("{}"), file("a: [x]")],
  ],
  [
    "check_json",
    { expect: [{ key: ["a"], method: "eq", ref: "x" }] },
    [file("a: y\na: x")],
    [file("a: [")],
    { is_yaml: true },
  ],
])("%s (%#)", (name, expected, right, wrong, options = {}) => {
  const score = (result) => metrics.get(name)(options)(result, expected);
  expect(right.map(score)).toEqual(right.map(() => 1));
  expect([...wrong, null].map(score)).toEqual([...wrong, null].map(() => 0));
});

const rule = (rules) => ({ type: "rule", rules });
const matching = (conj, ...found) => ({
  conj,
  func: found.map(() => "exact_match"),
  result: found.map(rule),
  expected: found.map(() => rule({ expected: "yes" })),
});

test.each([
  [matching(undefined, "yes", "yes"), false, 1],
  [matching("and", "yes", "no"), false, 0],
  [matching("or", "no", "yes"), false, 1],
  [matching("or", "no", "no"), false, 0],
  [matching("and", "yes"), true, 0],
  [{ func: "infeasible" }, true, 1],
  [{ func: "infeasible" }, false, 0],
])("combines scores (%#)", async (evaluator, gaveUp, taskScore) => {
  expect(await scoreTask(evaluator, { gaveUp }, {})).toEqual({
    taskScore,
    taskScoreReason: null,
    taskScorer: "mishap",
  });
});

test.each([
  [undefined, "no evaluator"],
  [{ func: [] }, "no metric"],
  [{ func: "compare_pdfs", result: rule(1) }, "OSWorld's evaluators are not at hand"],
  [{ func: "compare_image_text" }, 'metric "compare_image_text" is not supported: it needs EasyOCR'],
  [
    { func: "compare_table", result: rule(1), options: { rules: [{ type: "macro" }] } },
    'compare_table "macro" is not supported',
  ],
  [{ func: "check_list", result: rule("a"), expected: rule({ expect: ["("] }) }, "expected.expect[0]"],
  [
    { func: "check_accessibility_tree", result: rule("<a/>"), expected: rule([{ xpath: "//[" }]) },
    "selector",
  ],
  [{ func: "compare_csv", result: { type: "vm_file", path: "a", gives: [1] } }, "gives names a file"],
  [{ func: "constructor" }, "not supported"],
  [{ func: "exact_match", result: { type: "googledrive_file" } }, "needs a real Google account"],
  [{ func: "exact_match", result: { type: "vm_command_line" } }, "result.command"],
  [{ func: "exact_match", result: rule("a"), expected: rule({}) }, "expected.expected"],
  [{ ...matching("and", "yes"), func: ["exact_match", "exact_match"] }, "malformed: result"],
  [{ ...matching("and", "yes"), postconfig: [{ type: "login" }] }, 'postconfig[0]: the step type "login"'],
])("a fault of the scorer gives no score (%#)", async (evaluator, reason) => {
  expect(await scoreTask(evaluator, { gaveUp: false }, {})).toEqual({
    taskScore: null,
    taskScoreReason: expect.stringContaining(reason),
  });
});

// The expected values are those of Python's difflib.
test.each([
  [[..."abcd"], [..."bcde"], 0.75],
  [[..."tide"], [..."diet"], 0.25],
  [[..."diet"], [..."tide"], 0.5],
  [[..."abxcd"], [..."cdab"], 0.4444444444444444],
  [[...""], [...""], 1.0],
  [repetitive(250, 3), repetitive(300, 4), 0.37454545454545457],
])("the ratio of common blocks (%#)", (a, b, ratio) => {
  expect(blockRatio(a, b)).toBe(ratio);
});

function repetitive(length, every) {
  return Array.from({ length }, (_, at) => String(at % every ? (at * at) % 7 : at));
}

test.each([
  ["this is a test", "this is a test!", 28 / 29],
  ["ABCBDAB", "BDCABA", 8 / 13],
  ["🦊a", "🦊", 2 / 3],
  ["a", "", 0],
])("the fuzzy ratio of %j and %j", (a, b, ratio) => {
  expect([fuzzyRatio(a, b), fuzzyRatio(b, a)]).toEqual([ratio, ratio]);
});

test("a task's pattern matches as it does in Python", async () => {
  const atom = fc.constantFrom("a", "B+", ".", "\\n", "\\\\A", "\\d?", "[a$]", "(?:a|b)");
  const pattern = fc
    .tuple(
      fc.constantFrom("", "(?i)", "(?s)", "(?m)"),
      fc.constantFrom("", "^", "\\A"),
      fc.constantFrom("", "(?P<n>a)"),
      fc.string({ unit: atom, maxLength: 2 }),
      fc.constantFrom("", "$", "\\Z"),
    )
    .map((parts) => parts.join(""));
  const cases = await fc.sample(
    fc.tuple(pattern, fc.string({ unit: fc.constantFrom(..."aab1\n\\A"), maxLength: 4 })),
    { seed: 1, numRuns: 1000 },
  );
  const script = "import json,re,sys; print(json.dumps([bool(re.search(*c)) for c in json.load(sys.stdin)]))";
  const expected = JSON.parse(
    execFileSync("python3", ["-c", script], { input: JSON.stringify(cases), encoding: "utf8" }),
  );
  expect(cases.filter(([source, text], at) => Pattern.parse(source).test(text) !== expected[at])).toEqual([]);
});

test("a rule's tolerance and a list of favourites are read as written", async () => {
  await fc.assert(
    fc.property(
      fc.nat(9),
      fc.integer({ min: -12, max: 12 }),
      fc.uniqueArray(fc.stringMatching(/^[\w., -]{1,9}$/)),
      (tolerance, offset, apps) => {
        expect(ValueRule.parse({ method: `approx:${tolerance / 4}`, ref: 5 })(5 + offset / 4)).toBe(
          Math.abs(offset) <= tolerance,
        );
        const score = (expected) =>
          metrics.get("check_gnome_favorite_apps")({})(`[${apps.map((app) => `'${app}'`).join(", ")}]\n`, {
            expected,
          });
        expect([score(apps.toReversed()), score([...apps, "one/more"])]).toEqual([1, 0]);
      },
    ),
    { seed: 1 },
  );
});
