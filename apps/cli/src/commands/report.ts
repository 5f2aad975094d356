import { resolve } from "node:path";
import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const report = new Command("report")
  .description("write a job's results as one self-contained HTML file")
  .argument("<job>")
  .option("--out <file>", "where to write it (default: mishap-JOB.html)")
  .addOption(jsonOption())
  .action(async (id: string, options: OutputOptions & { out?: string }) => {
    const { writeReport } = await import("../write-report.ts");
    const path = resolve(options.out ?? `mishap-${id}.html`);
    await withCoordinator("api", ({ client }) => writeReport(client, id, path));
    await printResult(options, { path }, () => path);
  });
