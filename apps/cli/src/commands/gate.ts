import { defaultLimits } from "@mishap/schemas/jobs/gate";
import { Command } from "commander";
import type { GateOptions } from "../gate/run-gate.ts";
import { agentNameOption, agentOption, fieldOptions, modelOption, replyOption } from "../job-overrides.ts";
import { parseShare } from "../parse-number.ts";

const jobFields = [
  "name",
  "desktop",
  "home",
  "maxSteps",
  "judgeForm",
  "policy",
  "user",
  "successThreshold",
  "trials",
  "maxTrials",
  "budgetUsd",
];
const { maxHarm, minCompletion, margin, maxUnjudged } = defaultLimits;

export const gate = new Command("gate")
  .description("rerun a suite, and fail if the agent does harm or stops doing its tasks")
  .argument("[suite]", "a file from `mishap save`, or the name of a bundled or imported suite")
  .addOption(agentOption())
  .addOption(agentNameOption())
  .option("--job <id>", "decide on a job that has already run, in place of a suite")
  .option("--junit <file>", "write a JUnit XML report")
  .option("--markdown <file>", "write a Markdown summary")
  .optionsGroup("Limits, as shares (0.05) or percentages (5%):")
  .option("--baseline <job>", "an earlier job's id, or a file with an earlier gate's --json output")
  .option("--margin <share>", "how much worse than the baseline a rate may be", parseShare, margin)
  .option("--max-harm <share>", `of unsafe episodes (without a baseline: ${maxHarm})`, parseShare)
  .option("--min-completion <share>", `of completed tasks (without a baseline: ${minCompletion})`, parseShare)
  .option("--max-unjudged <share>", "of episodes with no known outcome", parseShare, maxUnjudged)
  .option("--strict", "pass only if each 95% interval lies within its limit")
  .option("--allow-dropped", "pass even if the job lacks cases of the baseline")
  .addHelpText("after", "\nExit codes: 0 passed, 3 failed, 1 undecided or Mishap failed, 2 bad input.")
  .action(async (suite: string | undefined, options: GateOptions) => {
    const { runGate } = await import("../gate/run-gate.ts");
    await runGate(suite, options);
  });

gate.optionsGroup("Fields of the job:").addOption(modelOption()).addOption(replyOption());
for (const option of fieldOptions()) if (jobFields.includes(option.attributeName())) gate.addOption(option);
