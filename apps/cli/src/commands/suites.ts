import type { SuiteListing } from "@mishap/schemas/tasks/suite";
import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { paint, table } from "../render/layout.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const suites = new Command("suites")
  .description("list the imported suites")
  .addOption(jsonOption())
  .action((options: OutputOptions) =>
    withCoordinator("api", async ({ client }) => {
      const page = await client.suites();
      await printResult(options, page, () => renderSuites(page.items));
    }),
  );

function renderSuites(listings: SuiteListing[]): string {
  if (listings.length === 0) return "No suites yet. Try `mishap import PATH`.";
  return table([
    ["SUITE", "TASKS", "SEEDS", "CASES"].map((heading) => paint("dim", heading)),
    ...listings.map(({ name, tasks, seeds, cases }) => [name, ...[tasks, seeds, cases].map(String)]),
  ]);
}
