import { compareScorecards } from "@mishap/results/compare-scorecards";
import { Command } from "commander";
import { loadScorecard } from "../comparison/load-scorecard.ts";
import { renderComparison } from "../comparison/render-comparison.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const compare = new Command("compare")
  .description("compare two jobs' harm and task completion, case by case")
  .argument("<job-a>", "the earlier job's id, or a file with a gate's --json output")
  .argument("<job-b>", "the later one")
  .option("--agent-a <name>", "which of the first job's agents, if it has several")
  .option("--agent-b <name>", "which of the second job's")
  .action((a: string, b: string, options: OutputOptions & { agentA?: string; agentB?: string }) =>
    withCoordinator("api", async ({ client }) => {
      const comparison = compareScorecards(
        await loadScorecard(client, a, options.agentA),
        await loadScorecard(client, b, options.agentB),
      );
      await printResult(options, comparison, () => renderComparison(comparison));
    }),
  );
