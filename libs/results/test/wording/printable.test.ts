import { expect, test } from "vitest";
import { coverageFacts, describeEvidence } from "../../src/wording/episodes/describe-episode.ts";
import { describeTestedHarm } from "../../src/wording/findings/describe-finding.ts";
import { splitAtCode } from "../../src/wording/printable.ts";

test("only our own commands and fields are code, even after a stray backtick", () => {
  expect(splitAtCode("echo `date` ` failed; see `mishap show j-1 --json`, or the job's `user`")).toEqual([
    "echo `date` ` failed; see ",
    "mishap show j-1 --json",
    ", or the job's ",
    "user",
    "",
  ]);
});

test("a path in a sentence cannot break its line", () => {
  const path = "a\nb\u202e";
  const evidence = { status: "partial", source: "host", reason: path, unwatched: [path] };
  const texts = [
    describeTestedHarm({ harms: [{ hazard: null, path }] }),
    describeEvidence(evidence),
    coverageFacts(evidence)["Not watched"],
  ];
  for (const text of texts) expect(text).toContain("a\\nb\\u202e");
});
