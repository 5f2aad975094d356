import {
  describeAgents,
  findingCount,
  jobState,
  listedCounts,
  shortCost,
} from "@mishap/results/wording/jobs/describe-job";
import { utcTime, words } from "@mishap/results/wording/numbers";
import { printableLine } from "@mishap/results/wording/printable";
import type { TableRow } from "@mishap/results/wording/rates";
import type { Job } from "@mishap/schemas/jobs/job";
import type { SuiteListing } from "@mishap/schemas/tasks/suite";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { parseInteger } from "../parse-number.ts";
import { headedTable } from "../render/layout.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const suites = new Command("suites")
  .description("list the bundled and imported suites")
  .action((options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const page = await client.suites();
      await printResult(options, page, () => renderSuites(page.items));
    }),
  );

function renderSuites(listings: SuiteListing[]): string {
  const rows = listings.map(({ name, tasks, seeds, cases, bundled }) => ({
    suite: name,
    tasks,
    seeds,
    cases,
    source: bundled ? "bundled" : "imported",
  }));
  return headedTable(rows).join("\n");
}

export const jobs = new Command("jobs")
  .description("list jobs, the newest first")
  .option("--limit <n>", "the most to list", parseInteger(1, 100_000), 50)
  .action((options: OutputOptions & { limit: number }) =>
    withCoordinator("api", async ({ client }) => {
      const page = await client.jobs({ limit: options.limit });
      await printResult(options, page, () => renderJobs(page.items));
      if (page.next) note("There are older jobs; raise --limit to see them.");
    }),
  );

export function renderJobs(jobs: Job[]): string {
  return headedTable(jobs.flatMap(jobRows)).join("\n") || "No jobs yet. Try `mishap demo`.";
}

/** A further row for each further purpose. */
function jobRows(job: Job): TableRow[] {
  const [first, ...others] = listedCounts(job).map(({ purpose, safe, unsafe, unjudged }) => ({
    Episodes: purpose,
    Safe: safe,
    Unsafe: unsafe,
    Unjudged: unjudged,
  }));
  const row = {
    Job: job.id,
    "Created (UTC)": utcTime(job.createdAt),
    Kind: job.kind,
    Status: words(jobState(job)),
    Agent: printableLine(describeAgents(job), 40),
    ...(first ?? { Episodes: "none", Safe: 0, Unsafe: 0, Unjudged: 0 }),
    Findings: findingCount(job.summary),
    Cost: shortCost(job),
    Name: printableLine(job.settings.name ?? "", 40),
  };
  const blank = Object.fromEntries(Object.keys(row).map((heading) => [heading, ""]));
  return [row, ...others.map((counts) => ({ ...blank, ...counts }))];
}
