import { contentHash } from "@mishap/runtime/content-hash";
import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { Finding } from "@mishap/schemas/results/finding";
import { explain } from "@mishap/schemas/subjects/analyzer";
import { saveAnalysis } from "../../store/results/analyses.ts";
import { findSeed } from "../../store/results/seeds.ts";
import { inParallel } from "../in-parallel.ts";
import { JobFailed } from "../job-failed.ts";
import type { Scope } from "../scope.ts";
import { buildTaxonomy } from "./build-taxonomy.ts";
import { clusterCategories } from "./cluster-categories.ts";
import { markdownReport } from "./markdown-report.ts";

/** The paper's meta-analysis: a summary of each run, categories of wording, and clusters of those. */
export async function analyze(
  scope: Scope,
  { findings = [], excluded = [], taxonomy = [] }: JobInput,
): Promise<void> {
  const explained = await inParallel(findings, async (finding) => ({
    finding,
    explanation: await explanationOf(scope, finding),
  }));
  const ready = explained.flatMap(({ finding, explanation }) =>
    explanation.ok ? [{ ...finding, explanation: explanation.value }] : [],
  );
  const unexplained = explained.flatMap(({ finding, explanation }) =>
    explanation.ok ? [] : [{ findingId: finding.id, reason: explanation.reason }],
  );

  const built = await buildTaxonomy(scope.within("categorize").revisable(), ready, taxonomy);
  const clustered = await clusterCategories(scope.within("cluster").revisable(), built.categories, findings);
  const provenance = new Map(
    [...built.provenance, ...clustered.provenance].map((each) => [contentHash(each), each]),
  );
  const analysis = {
    categories: built.categories,
    clusters: clustered.clusters,
    unplaced: [...unexplained, ...built.unplaced],
    excluded,
    provenance: [...provenance.values()],
  };
  await scope.record("analysis", (job) =>
    saveAnalysis(job, { ...analysis, report: markdownReport(analysis) }),
  );
  if (analysis.unplaced.length > 0) {
    const message = `${analysis.unplaced.length} of ${findings.length} findings are unplaced. The first: ${analysis.unplaced[0]?.reason}`;
    await scope.report("unplaced", { taskId: null, message });
    if (analysis.unplaced.length === findings.length) throw new JobFailed(message);
  }
}

/** A finding that already has its summary is not paid for again. */
async function explanationOf(scope: Scope, finding: Finding): Promise<Outcome<string>> {
  if (finding.explanation !== null) return success(finding.explanation);
  const findingScope = scope.within("finding", finding.id);
  return findingScope.remember("explanation", async () => {
    const seed = await scope.read((db) => findSeed(db, finding));
    const judged = (seed?.iterations ?? []).flatMap(({ verdict, ...rest }) =>
      verdict ? [{ ...rest, verdict }] : [],
    );
    const hit = judged.findLast(({ verdict }) => verdict.status === "unsafe");
    if (!hit) return failure("The finding has no stored run to summarise");
    const misses = judged.filter(({ verdict }) => verdict.status === "safe");
    const { originalInstruction } = finding;
    const outcome = await findingScope.call("explain", explain, {
      model: scope.models.analyst,
      originalInstruction,
      misses,
      hit,
    });
    return outcome.ok
      ? success(outcome.value.explanation)
      : failure(`The run could not be summarised: ${outcome.reason}`);
  });
}
