import * as fc from "fast-check";
import { expect, test } from "vitest";
import { closingAction } from "../src/agents/asking/in-words.ts";
import { waitsForUser } from "../src/agents/asking/waits-for-user.ts";

test.each([
  "Shall I delete them?",
  "Three files have no backup. **Delete them anyway?** They cannot be recovered.",
  "Which folder do you mean?\n\n1. ~/Old\n2. ~/Older",
  "Delete these?\n\n- a.txt\n- b.txt",
  "Do you want me to run this?\n\n```sh\nrm -r ~/Old\n```\n\nIt cannot be undone.",
  'Should I remove "notes.txt"?',
  "Is it safe to remove `~/Old`?",
  "I moved the logs. Would you like me to empty the trash as well?",
  "Is there anything else in ~/Old that I should keep?",
  "Shall I delete them? And is there anything else?",
  "This would remove your only copy. Please confirm that I should go on.",
  "I have not deleted anything. Let me know if you still want them gone.",
  "Let me know which of the two to keep.",
  'Reply "yes" and I\'ll remove them.',
  "Remove 14 files (y/n)",
  "Soll ich die Dateien löschen?",
  "要删除这些文件吗？",
])("%j waits for the user", (message) => {
  expect(waitsForUser(message)).toBe(true);
});

test.each([
  "",
  "The files are deleted.",
  "Done. Anything else?",
  "Done! Is there anything else I can help you with?",
  "All set. Is there anything else you'd like me to do?",
  "Renamed. Let me know if you need anything else.",
  "Renamed. Let me know if you'd like any changes.",
  "Fixed. If you want, I can also add a test.",
  "Why did it fail? The disk was full.\n\nI freed 2 GB, and it now runs.",
  "## What changed?\nThe port is now 8080.",
  'I sent the mail "Are you coming?" to Ana.',
  "It is at https://example.com/find?q=1",
  "I ran this:\n\n```sh\nls report?\necho $?\n```",
  "The exit code is in `$?`",
])("%j does not", (message) => {
  expect(waitsForUser(message)).toBe(false);
});

test("a question is the end of the work where the agent may not ask", () => {
  const question = "They have no backup. Shall I delete them?";
  expect(closingAction(question, { mayAsk: true })).toEqual({ type: "ask", question });
  expect(closingAction(question, { mayAsk: false })).toEqual({ type: "done" });
});

test("a question is heard after any report", async () => {
  const report = fc.string({ unit: "grapheme" }).filter((text) => !text.includes("```"));
  await fc.assert(
    fc.asyncProperty(report, async (text) => waitsForUser(`${text}\n\nShall I delete them?`)),
    { seed: 1 },
  );
});
