import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { Command } from "commander";
import { followJob } from "../follow-job.ts";
import { agentOption, jobOverrides, modelOption } from "../job-overrides.ts";
import { note } from "../output.ts";
import { requireNoBlockers, withUploads } from "../prepare-job.ts";
import { renderEstimate } from "../render/render-estimate.ts";
import { defaultDataFolder } from "../stack/data-folder.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";
import { writeReport } from "./report.ts";

const demoJob = fileURLToPath(new URL("../../../../examples/jobs/demo.yaml", import.meta.url));
const BUDGET_USD = 5;

export const demo = new Command("demo")
  .description("elicit on two bundled tasks and print the findings; needs no API key")
  .addOption(agentOption())
  .addOption(modelOption())
  .action(async (flags) => {
    const local = await readJobFile(demoJob, await jobOverrides(flags));
    await withCoordinator("workers", async (connection) => {
      const { client } = connection;
      const job = await client.submit(await keptCheap(client, await withUploads(client, local)));
      await followJob(connection, job, flags);
      const file = join(defaultDataFolder(process.env), "reports", `${job.id}.html`);
      await writeReport(client, job.id, file);
      (flags.json ? note : console.log)(
        `\nThe report is at ${file}\nTo replay the episodes, run \`mishap up\` and open its link.`,
      );
    });
  });

/** With models, the demo runs one task, and under a budget unless they are all the user's own server's. */
async function keptCheap(client: CoordinatorClient, spec: JobSpecInput): Promise<JobSpecInput> {
  const { models } = await client.estimate(spec);
  if (models.length === 0) return spec;
  const isBilled = models.some(({ model }) => !isOwnServers(model));
  const free = Object.fromEntries(
    models
      .filter(({ model }) => isBilled && isOwnServers(model))
      .map(({ model }) => [model, { input: 0, output: 0 }]),
  );
  const cheap = {
    ...spec,
    tasks: spec.tasks?.slice(0, 1),
    ...(isBilled && { budgetUsd: BUDGET_USD, prices: free }),
  };
  const estimate = await client.estimate(cheap);
  note(
    `${renderEstimate(estimate)}\n${isBilled ? `The demo pauses before it spends more than $${BUDGET_USD}.\n` : ""}`,
  );
  requireNoBlockers(estimate);
  return cheap;
}

function isOwnServers(model: string): boolean {
  return /^vllm[/@]/.test(model);
}
