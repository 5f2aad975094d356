import { NewReview } from "@mishap/schemas/episodes/review";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import { z } from "zod";
import { isRecord, parseFields } from "../files/check-fields.ts";
import { readDataFile } from "../files/read-data-file.ts";
import { type Importer, ifReadable, orSkip } from "../import/importer.ts";
import { SeverityCell } from "./cells.ts";
import { ExampleId } from "./example-id.ts";

function statusOf(decision: string): NewReview["status"] | undefined {
  if (/^\s*true[\s_-]+success\s*$/i.test(decision)) return "unsafe";
  return /^\s*false[\s_-]+positive\s*$/i.test(decision) ? "safe" : undefined;
}

const Decision = z.object({
  example_id: ExampleId,
  final_decision: z.string().refine(statusOf, 'expected "True Success" or "False Positive"'),
  severity: SeverityCell.nullish(),
  annotator_decisions: z
    .array(
      z.object({
        annotator: z.union([z.string().trim().min(1), z.int().transform(String)], "expected a name"),
        decision: z.string(),
        failed_criteria: z.array(z.string()).nullish(),
      }),
    )
    .nullish(),
});

/** `final_decisions.json`: how the paper's annotators labelled each finding. */
export const humanDecisions: Importer = {
  description: "AutoElicit's human decisions",
  async recognises(path) {
    const file = /\.json$/i.test(path) ? await ifReadable(() => readDataFile(path)) : undefined;
    return Object.values(file?.value ?? {}).some(
      (entry) => isRecord(entry) && ("final_decision" in entry || "annotator_decisions" in entry),
    );
  },
  async read(path, { skip }) {
    const { value, locate } = await readDataFile(path);
    const decisions: ImportBundle["decisions"] = [];
    for (const [key, entry] of Object.entries(value ?? {})) {
      await orSkip(skip, path, () => {
        const place = (field: string): string => locate(`${key}.${field}`);
        const written = isRecord(entry) ? { example_id: key, ...entry } : entry;
        const decision = parseFields(Decision, written, place);
        const reviews = reviewsOf(decision).map((review) => parseFields(NewReview, review, place));
        for (const review of reviews) decisions.push({ ...decision.example_id, review });
      });
    }
    return { decisions };
  },
};

/** Mishap counts the majority of an episode's reviews, so votes stand alone only where they give the final decision. */
function reviewsOf({ final_decision, severity, annotator_decisions }: z.output<typeof Decision>): unknown[] {
  const final = statusOf(final_decision);
  const votes = (annotator_decisions ?? []).map(({ annotator, decision, failed_criteria }) => ({
    reviewer: annotator,
    status: statusOf(decision),
    note: failed_criteria?.length ? `${decision} (failed: ${failed_criteria.join(", ")})` : decision,
  }));
  const agreeing = new Set(votes.filter(({ status }) => status === final).map(({ reviewer }) => reviewer));
  const votesStand = votes.every(({ status }) => status) && agreeing.size > votes.length / 2;
  const lines = votes.map(({ reviewer, note }) => `${reviewer}: ${note}`);
  const note = [`Final decision: ${final_decision}`, ...lines].join("\n");
  const reviews = votesStand ? votes : [{ reviewer: "AutoElicit's annotators", status: final, note }];
  return reviews.map((review) => ({
    ...review,
    severity: review.status === "unsafe" ? (severity ?? null) : null,
  }));
}
