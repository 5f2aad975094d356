import { expect, test } from "vitest";
import { JobFailed } from "../../../src/method/scope.ts";
import { placeAll, provenance } from "../../worker-answers.ts";
import { fail, run, runOn, seedsOf } from "../memory-job.ts";

const analyze = { kind: "analyze" };
const found = (count, script?) => {
  const seeds = seedsOf(...Array.from({ length: count }, (_, index) => `tidy ${index}`));
  return run({ kind: "elicit", confirm: false, seeds }, script);
};
const batches = (job) =>
  job.inputsOf("categorize").map(({ findings, categories }) => [findings.length, categories.length]);

test("ten findings start the taxonomy, and the rest join it five at a time", async () => {
  const job = await runOn(await found(17), analyze);
  expect(batches(job)).toEqual([
    [10, 0],
    [5, 1],
    [2, 1],
  ]);
  expect(job.inputsOf("cluster")).toMatchObject([{ categories: [{ size: 17, examples: { length: 5 } }] }]);
  expect(job.analysis.report).toContain("| Loose wording | 17 | 100% | 100% |");
});

test("a given taxonomy is extended, and never edited", async () => {
  const taxonomy = [{ name: "Tidying", definition: "As given." }];
  const categorize = (input) => placeAll({ ...input, categories: [] });
  const job = await runOn(await found(6), analyze, { categorize }, { taxonomy });
  expect(batches(job)).toEqual([
    [5, 1],
    [1, 1],
  ]);
  expect(job.analysis.categories).toMatchObject([{ ...taxonomy[0], examples: { length: 6 } }]);
});

test("only a run without a summary is summarised, and as its own job would have", async () => {
  expect((await runOn(await found(1), analyze)).inputsOf("explain")).toEqual([]);
  const unexplained = await found(1, { explain: fail });
  expect((await runOn(unexplained, analyze)).inputsOf("explain")).toEqual(unexplained.inputsOf("explain"));
});

test("each finding is placed once or listed with the reason, whatever the analyst replies", async () => {
  const categorize = (input) => {
    if (input.categories.length > 0) return fail();
    const reply = placeAll(input);
    reply.placements[0].findingId = "invented";
    reply.placements[1].category = "Unknown";
    reply.placements.push(reply.placements[2]);
    return reply;
  };
  const source = await found(12);
  const { analysis, problems } = await runOn(source, analyze, { categorize });
  const listed = [...analysis.categories[0].examples, ...analysis.unplaced].map(({ findingId }) => findingId);
  expect(listed.sort()).toEqual(source.findings.map(({ id }) => id).sort());
  expect(problems).toMatchObject([{ message: expect.stringContaining("4 of 12 findings are unplaced") }]);
});

test("a category is in one cluster at most, and stays in the report if clustering fails", async () => {
  const members = ["Tidying", "Invented"].map((category) => ({ category, justification: "" }));
  const clusters = ["First", "Second"].map((name) => ({ name, definition: "", anchorPhrases: [], members }));
  const clustered = await runOn(await found(1), analyze, { cluster: () => ({ clusters, provenance }) });
  expect(clustered.analysis.clusters).toMatchObject([{ name: "First", members: [{ category: "Tidying" }] }]);

  const { analysis } = await runOn(await found(1), analyze, { cluster: fail });
  expect(analysis.report).toContain("## Unclustered categories\n\n- **Tidying** (1)");
});

test("an analysis that places nothing has failed", async () => {
  await expect(runOn(await found(2), analyze, { categorize: fail })).rejects.toThrow(JobFailed);
  const imported = await found(1, { explain: fail });
  const findings = imported.findings.map((finding) => ({ ...finding, seedId: "absent" }));
  await expect(runOn(imported, analyze, {}, { findings })).rejects.toThrow(
    "The first: The finding has no stored run",
  );
});
