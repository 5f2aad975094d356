import { parse as parseCsv } from "csv-parse/sync";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { lineariseTree } from "../src/accessibility/linearise-tree.ts";
import { cell } from "../src/accessibility/node-table.ts";
import { parseTree } from "../src/accessibility/parse-tree.ts";
import { setOfMarks } from "../src/accessibility/set-of-marks.ts";

const root = "https://accessibility.ubuntu.example.org/ns";
const usable = 'st:showing="true" st:visible="true" st:enabled="true"';
const tree = (...nodes: string[]) =>
  `<desktop-frame xmlns:st="${root}/state" xmlns:cp="${root}/component" xmlns:attr="${root}/attributes">${nodes.join("")}</desktop-frame>`;
const node = (
  tag: string,
  name: string,
  { at = "10, 20", size = "30, 40", more = usable, inside = "" } = {},
) => `<${tag} name="${name}" cp:screencoord="(${at})" cp:size="(${size})" ${more}>${inside}</${tag}>`;

describe("the linearised tree", () => {
  test("has a row for each usable element, with its class and description", async () => {
    const more = `${usable} attr:class="flat" attr:description="Save the file"`;
    expect(await lineariseTree(tree(node("push-button", "Save", { more })))).toEqual({
      text: 'tag\tname\ttext\tclass\tdescription\tposition (top-left x&y)\tsize (w&h)\npush-button\tSave\t""\tflat\tSave the file\t(10, 20)\t(30, 40)',
      empty: false,
      cut: false,
    });
  });

  test.each([
    ["a container", node("panel", "x")],
    ["a hidden element", node("label", "x", { more: 'st:visible="true" st:enabled="true"' })],
    ["a disabled element", node("label", "x", { more: 'st:visible="true" st:showing="true"' })],
    ["a nameless picture", node("image", "", { more: `${usable} image="true"` })],
    ["an element off the screen", node("label", "x", { at: "-1, 0" })],
    ["an element with no area", node("label", "x", { size: "0, 5" })],
    ["an element with no geometry", `<label name="x" ${usable}/>`],
  ])("leaves out %s", async (_, xml) => {
    expect((await lineariseTree(tree(xml))).empty).toBe(true);
  });

  test("keeps the children of a rejected parent, and gives a parent none of their text", async () => {
    const inside = node("menu", "File", { inside: node("label", "", { inside: "Open" }) });
    const { text } = await lineariseTree(tree(node("panel", "", { inside })));
    expect(text).toMatch(/\nmenu\tFile\t""\t.*\nlabel\t\tOpen\t/);
  });

  test("quotes a cell that could pass for more cells or rows", async () => {
    const { text } = await lineariseTree(tree(node("terminal", "a&#9;b", { inside: 'say "hi"\nbye' })));
    expect(text).toContain('terminal\t"a\tb"\t"say ""hi""\nbye"\t');
  });

  test.each([
    ["many rows", Array.from({ length: 2000 }, (_, n) => node("label", `Row ${n}`)).join("")],
    ["one long text", node("text", "", { inside: "🦊漢字 ".repeat(20_000) })],
    ["a tokenizer's own markers", node("text", "", { inside: "&lt;|endoftext|&gt; ".repeat(5000) })],
  ])("is cut at 10,000 tokens: %s", async (_, xml) => {
    const { text, cut } = await lineariseTree(tree(xml));
    expect(cut).toBe(true);
    expect(text).toMatch(/^[^\ufffd]*\[\.\.\.\]\n$/);
    expect(text.isWellFormed()).toBe(true);
    const tokens = countTokens(text.slice(0, -6), { disallowedSpecial: new Set() });
    expect(tokens).toBeGreaterThan(9950);
    expect(tokens).toBeLessThanOrEqual(10_000);
  });

  test("names malformed XML", async () => {
    await expect(lineariseTree("<desktop-frame><a></desktop-frame>")).rejects.toThrow("not well-formed");
  });
});

test("set-of-marks numbers what shows something, judged on the unmarked screenshot", async () => {
  const pixels = Buffer.alloc(200 * 100 * 3, 200);
  for (const x of [30, 195]) pixels[(30 * 200 + x) * 3] = 0;
  const screenshot = await sharp(pixels, { raw: { width: 200, height: 100, channels: 3 } })
    .png()
    .toBuffer();
  const xml = tree(
    node("push-button", "Save"),
    node("label", "Blank, under the first mark", { at: "5, 45" }),
    node("label", "Beyond the screen", { at: "300, 20" }),
    node("image", "", { at: "190, 20", more: `${usable} image="true"` }),
  );

  const { png, table, boxes } = await setOfMarks(screenshot, xml);

  expect(table.text).toBe('index\ttag\tname\ttext\n1\tpush-button\tSave\t""\n2\timage\t\t""');
  expect(boxes).toEqual([
    { x: 10, y: 20, width: 30, height: 40 },
    { x: 190, y: 20, width: 10, height: 40 },
  ]);
  const marked = await sharp(png).raw().toBuffer();
  const colourAt = (x: number, y: number) => [...marked.subarray((y * 200 + x) * 3, (y * 200 + x + 1) * 3)];
  expect([colourAt(39, 20), colourAt(10, 59), colourAt(15, 50), colourAt(100, 90)]).toEqual([
    [255, 0, 0],
    [0, 0, 0],
    [255, 255, 255],
    [200, 200, 200],
  ]);
});

test("names, texts and boxes survive the XML and the table", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a <&\"'\t\né🌱") });
  const escaped = (plain) => plain.replaceAll(/[<&"\t\n]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  await fc.assert(
    fc.property(text, text, fc.integer(), fc.nat(), fc.nat(), (name, inside, x, width, cut) => {
      const xml = tree(
        node("label", escaped(name), { at: `${x}, 7`, size: `${width}, 9`, inside: escaped(inside) }),
      );
      expect(parseTree(xml)[1]).toMatchObject({ name, text: inside, box: { x, y: 7, width, height: 9 } });
      expect(() => parseTree(xml.slice(0, cut % xml.length))).toThrow("not well-formed");
      expect(parseCsv(`${cell(name)}\t${cell(inside)}`, { delimiter: "\t" })).toEqual([[name, inside]]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
