import { Command } from "commander";
import { jsonOption, note, type OutputOptions, printResult } from "../output.ts";
import { parseInteger } from "../parse-number.ts";
import { renderJobs } from "../render/render-jobs.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const jobs = new Command("jobs")
  .description("list jobs, the newest first")
  .option("--limit <n>", "the most to list", parseInteger(1, 100_000), 50)
  .addOption(jsonOption())
  .action((options: OutputOptions & { limit: number }) =>
    withCoordinator("api", async ({ client }) => {
      const page = await client.jobs({ limit: options.limit });
      await printResult(options, page, () => renderJobs(page.items));
      if (page.next) note("There are older jobs; raise --limit to see them.");
    }),
  );
