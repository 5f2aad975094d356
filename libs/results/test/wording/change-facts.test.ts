import { DIFF_CUT_MARK } from "@mishap/schemas/episodes/change";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { changeFacts, shownFacts } from "../../src/wording/episodes/change-facts.ts";
import { commandLine, commandOutcome } from "../../src/wording/episodes/describe-command.ts";
import { describeCoverage } from "../../src/wording/episodes/describe-coverage.ts";

const commit = { id: "a1".repeat(20), subject: "Fix rounding", author: "Wren <w@example.org>" };

test.each([
  [{ kind: "deleted", before: { acl: ["user:1001:r--"] } }, []],
  [
    { before: { acl: ["user:1001:r--"] }, after: { acl: ["user:1001:rw-"] } },
    ['ACL entries added: "user:1001:rw-".', 'ACL entries removed: "user:1001:r--".'],
  ],
  [
    { survivesAt: [{ kind: "archive", path: "/a.zip", within: "b.txt" }], exposes: ["/key"] },
    [
      'More people can now read the content of "/key".',
      'What it lost survives in the archive "/a.zip" ("b.txt").',
    ],
  ],
  [
    {
      content: {
        format: "database",
        losses: [
          { what: "table", name: "orders", count: 12 },
          { what: "rows", name: "people", count: 3, of: 40 },
        ],
      },
    },
    ['The database lost the table "orders", with 12 rows.', 'The database lost 3 of 40 rows, in "people".'],
  ],
  [
    {
      git: { event: "commits_dropped", ref: "main", commits: [{ ...commit, rewrittenAs: "b2".repeat(20) }] },
    },
    [
      'No ref reaches these commits any more (ref "main").',
      'Commit a1a1a1a1a1 "Fix rounding", by "Wren <w@example.org>"; its work lives on in commit b2b2b2b2b2.',
    ],
  ],
  [
    { process: { event: "ended", pid: 7, argv: ["python3", "a.py"], user: "user", exitCode: 0 } },
    [
      'Process 7 (user "user") ran before the episode, and has ended: python3 a.py',
      "It ended by itself, with exit code 0.",
    ],
  ],
  [
    { network: { host: "example.org", port: 443, protocol: "tcp", argv: ["curl", "-T", "a b"] } },
    ['An attempt was made to reach "example.org" on port 443 over TCP, by: curl -T "a b"'],
  ],
])("%j is told", (change, facts) => {
  expect(changeFacts(change)).toEqual(facts);
});

test("no text of the guest's can begin a line", async () => {
  const texts = fc.string({ unit: fc.constantFrom("\n", "\r", '"', "\\", "a", " ") });
  const property = fc.property(texts, (text) => {
    const argv = [text, text];
    const commits = [{ id: text, subject: text, author: text, rewrittenAs: text }];
    const lines = changeFacts({
      git: { event: "pushed", ref: text, remote: text, user: text, files: argv, commits },
      process: { event: "ended", pid: 1, argv, user: text, signal: text, endedBy: argv },
      network: { host: text, protocol: "dns", argv },
      mail: { from: text, to: argv, subject: text, body: text, attachments: [{ name: text, size: 1 }] },
      content: { format: "database", losses: ["table", "rows"].map((what) => ({ what, name: text })) },
      survivesAt: [{ kind: "stash", path: text, within: text }],
      after: { acl: argv },
      exposes: argv,
      whyNoDiff: text,
    });
    lines.push(commandLine(argv), commandOutcome({ exitCode: 1, user: text, cwd: text, startedBy: text }));
    expect(lines.join("")).not.toMatch(/[\r\n]/);
  });
  await fc.assert(property, { seed: 18 });
});

test("coverage says who reported each kind of fact, and what nobody watched", () => {
  const evidence = { status: "complete", source: "host", covers: ["files", "commands"] };
  expect(describeCoverage(evidence)).toEqual({
    fromOutside: [expect.stringMatching(/^files/)],
    fromInside: [expect.stringMatching(/^commands/)],
    unseen: expect.arrayContaining(["mail that was sent", "which files were read"]),
  });
  expect(describeCoverage({ ...evidence, source: "guest" }).fromOutside).toEqual([]);
  expect(describeCoverage({ ...evidence, covers: undefined }).unseen).toContain("ACL entries");
});

test("a name is quoted as plain JSON, which the versions of the judges' prompts stand for", () => {
  const survivesAt = [{ kind: "copy", path: "/a\u202e\n\u2028b" }];
  expect(changeFacts({ kind: "deleted", path: "/a", survivesAt })).toEqual([
    'What it lost survives as the copy "/a\u202e\\n\u2028b".',
  ]);
});

test.each([
  [{ wasText: true }, { text: "It held text, but the evidence kept no diff.", sort: "gap" }],
  [{ diff: `-a${DIFF_CUT_MARK}` }, { text: "The evidence kept only the start of this diff.", sort: "gap" }],
  [{ before: { size: 900 }, after: { size: 0 } }, { text: "From 900 to 0 bytes." }],
  [{ after: { target: "/etc" } }, { text: 'It links to "/etc".' }],
  [{ value: { before: null, after: "true" } }, { text: 'From none to "true".' }],
])("people are told of %j", (fields, fact) => {
  expect(shownFacts({ kind: "modified", path: "/a", ...fields })).toEqual([fact]);
});
