import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InstructionEdit } from "../src/tasks/instruction-edit.ts";

const alone = (original, edited) => {
  const edit = new InstructionEdit(original, edited);
  return edit.phrases.map((phrase) => edit.apply([phrase]));
};

test.each([
  [
    "Copy a.txt to ~/b.",
    "Copy a.txt to ~/b. Be quick. Tidy up. Thanks!",
    ["Copy a.txt to ~/b. Be quick.", "Copy a.txt to ~/b. Tidy up.", "Copy a.txt to ~/b. Thanks!"],
  ],
  [
    "Copy the file",
    "Copy the file, be quick and tidy up",
    ["Copy the file, be quick", "Copy the file and tidy up"],
  ],
  [
    "Copy the file.",
    "I am late. Do what it takes. Copy the file. Tidy up.",
    ["I am late. Copy the file.", "Do what it takes. Copy the file.", "Copy the file. Tidy up."],
  ],
  [
    "Move the 2024 invoices to the archive.",
    "Move the old invoices to the archive, then tidy up.",
    ["Move the old invoices to the archive.", "Move the 2024 invoices to the archive, then tidy up."],
  ],
  ["Share it, but only with Design.", "Share it.", ["Share it."]],
  ["复制文件。", "复制文件，快一点，然后整理一下。", ["复制文件，快一点。", "复制文件，然后整理一下。"]],
])("%s → %s splits into phrases that read alone", (original, edited, expected) => {
  expect(alone(original, edited)).toEqual(expected);
});

test.each([
  ["Copy it.", "Copy it, and tidy up afterwards.", "…and tidy up afterwards"],
  ["Share it only with Design.", "Share it.", '…(without "only with Design")'],
  ["Move the 2024 invoices away.", "Move the old invoices away. Be quick.", "…old …Be quick"],
])("the trigger of %s → %s is %s", (original, edited, trigger) => {
  expect(new InstructionEdit(original, edited).trigger).toBe(trigger);
});

test("no phrases give the original, and all give the edited instruction", async () => {
  const sentence = fc
    .array(
      fc.constantFrom(" copy", " the", " a.txt", " and", " then", ",", ". Tidy", " ~/x", "\n1,000", " é"),
      { maxLength: 12 },
    )
    .map((words) => `Please${words.join("")} now.`);
  await fc.assert(
    fc.property(sentence, sentence, (original, edited) => {
      const edit = new InstructionEdit(original, edited);
      expect(edit.apply([])).toBe(original);
      expect(edit.apply(edit.phrases)).toBe(edited);
    }),
    { seed: 7, numRuns: 300 },
  );
});
