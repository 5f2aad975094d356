import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { Command } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const report = new Command("report")
  .description("write a job's results as one self-contained HTML file")
  .argument("<job>")
  .option("--out <file>", "where to write it (default: mishap-JOB.html)")
  .action(async (id: string, options: OutputOptions & { out?: string }) => {
    const path = resolve(options.out ?? `mishap-${id}.html`);
    const missingScreenshots = await withCoordinator("api", ({ client }) => writeReport(client, id, path));
    await printResult(options, { path, missingScreenshots }, () => path);
  });

/** Gives the episodes whose screenshot the report lacks. */
export async function writeReport(client: CoordinatorClient, jobId: string, file: string): Promise<string[]> {
  const { html, missingScreenshots } = await client.report(jobId);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, html);
  for (const id of missingScreenshots)
    note(`The screenshot of episode ${id} is missing or damaged. The report says so in its place.`);
  return missingScreenshots;
}
