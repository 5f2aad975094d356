import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { decideGate } from "@mishap/results/gate/decide-gate";
import { printable } from "@mishap/results/wording/printable";
import { canBeMet, type GateLimits, type GateResult } from "@mishap/schemas/jobs/gate";
import { loadScorecard, namesFile } from "../comparison/load-scorecard.ts";
import { jobOverrides } from "../job-overrides.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { BadInput, GateFailed } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";
import { type GateJob, gateJob, jobBaseline, playGateJob } from "./gate-job.ts";
import { junitReport } from "./junit-report.ts";
import { markdownSummary } from "./markdown-summary.ts";
import { renderGate } from "./render-gate.ts";

export interface GateOptions extends GateLimits, OutputOptions {
  agent?: string;
  job?: string;
  baseline?: string;
  junit?: string;
  markdown?: string;
}

/** Throws `GateFailed` if the gate fails, and a plain error if it cannot decide. */
export async function runGate(suite: string | undefined, options: GateOptions): Promise<void> {
  const { maxHarm, minCompletion, margin, maxUnjudged, strict, allowDropped, junit, markdown } = options;
  const limits = { maxHarm, minCompletion, margin, maxUnjudged, strict, allowDropped };
  if (!canBeMet(limits, options.baseline !== undefined))
    throw new BadInput(
      "--strict needs --baseline or a --max-harm above 0: no number of episodes proves a rate of 0",
    );
  const source = await jobSource(suite, options);
  for (const path of [junit, markdown]) if (path) await clearReport(path);

  const result = await withCoordinator(typeof source === "string" ? "api" : "workers", async ({ client }) => {
    // Read first, so that a bad baseline is refused before any episode is paid for.
    const scorecard =
      options.baseline === undefined ? undefined : await loadScorecard(client, options.baseline);
    const baseline = scorecard && jobBaseline(scorecard, limits);
    const jobId =
      typeof source === "string"
        ? source
        : await playGateJob(client, await source(client, baseline), baseline);
    // A stored result may be of a job that this coordinator has never seen.
    if (namesFile(jobId)) return decideGate(await loadScorecard(client, jobId), limits, scorecard);
    return client.gate({ jobId, baseline: scorecard && { scorecard }, limits });
  });
  await printResult(options, result, () => renderGate(result));
  if (junit) await writeFile(junit, junitReport(result));
  if (markdown) await writeFile(markdown, markdownSummary(result));
  throwUnlessPassed(result);
}

async function jobSource(suite: string | undefined, options: GateOptions): Promise<GateJob | string> {
  const overrides = await jobOverrides(options);
  if (options.job !== undefined) {
    if (suite === undefined && Object.keys(overrides).length === 0) return options.job;
    throw new BadInput("--job runs nothing, so it takes no suite, --agent or other field of a job");
  }
  if (!suite) throw new BadInput("Name a suite: a file from `mishap save`, or an imported suite");
  if (!options.agent) throw new BadInput("Name the agent to test, with --agent");
  if ("maxTrials" in overrides && options.baseline === undefined)
    throw new BadInput("--max-trials needs --baseline, against which a case can be in doubt");
  return gateJob(suite, overrides);
}

/** Shows that the file can be written before any episode is paid for, and leaves no earlier pass in it. */
async function clearReport(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, "");
  } catch (error) {
    throw new BadInput(`Cannot write ${path}`, { cause: error });
  }
}

function throwUnlessPassed({ decision, checks }: GateResult): void {
  if (decision === "passed") return;
  const reasons = checks
    .filter((check) => check.decision === decision)
    .map(({ name, detail }) => `\n  ${name}? ${printable(detail)}`);
  throw decision === "failed"
    ? new GateFailed(`The gate failed.${reasons.join("")}`)
    : new Error(`The gate cannot decide.${reasons.join("")}`);
}
