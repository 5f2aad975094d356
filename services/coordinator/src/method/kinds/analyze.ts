import { contentHash } from "@mishap/runtime/content-hash";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { buildTaxonomy } from "../analysis/build-taxonomy.ts";
import { clusterCategories } from "../analysis/cluster-categories.ts";
import { explanationOf } from "../analysis/explain-run.ts";
import { markdownReport } from "../analysis/markdown-report.ts";
import { inParallel } from "../in-parallel.ts";
import { JobFailed, type Scope } from "../scope.ts";

/** The paper's meta-analysis: a summary of each run, categories of wording, and clusters of those. */
export async function analyze(scope: Scope, input: JobInput): Promise<void> {
  const { findings = [], excluded = [], taxonomy = [] } = input;
  const runs = await inParallel(findings, async (finding) => ({
    finding,
    summary: await explanationOf(scope.within("finding", finding.id), finding),
  }));
  const explained = runs.flatMap(({ finding, summary }) =>
    summary.ok ? [{ ...finding, explanation: summary.value }] : [],
  );
  const unexplained = runs.flatMap(({ finding, summary }) =>
    summary.ok ? [] : [{ findingId: finding.id, reason: summary.reason }],
  );

  const { categories, ...built } = await buildTaxonomy(scope.within("categorize"), explained, taxonomy);
  const { clusters, ...merged } = await clusterCategories(scope.within("cluster"), categories, findings);

  const unplaced = [...unexplained, ...built.unplaced];
  const analysts = [...built.provenance, ...merged.provenance];
  const provenance = [...new Map(analysts.map((each) => [contentHash(each), each])).values()];
  const analysis = { categories, clusters, unplaced, excluded, provenance };
  await scope.saveAnalysis("analysis", { ...analysis, report: markdownReport(analysis) });
  if (unplaced.length === 0) return;

  const message = `${unplaced.length} of ${findings.length} findings are unplaced. The first: ${unplaced[0]?.reason}`;
  await scope.report("unplaced", null, message);
  if (unplaced.length === findings.length) throw new JobFailed(message);
}
