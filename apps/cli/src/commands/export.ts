import { resolve } from "node:path";
import { exportToFolder } from "@mishap/formats/export/export-to-folder";
import { Command, Option } from "commander";
import { type ExportFormat, exporters } from "../export/exporters.ts";
import { readJobArchive } from "../export/read-job-archive.ts";
import { jsonOption, note, type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const exportJob = new Command("export")
  .description("write a job's results in another tool's format")
  .argument("<job>", "the job's id")
  .addOption(
    new Option("--format <format>", "the layout").choices(Object.keys(exporters)).makeOptionMandatory(),
  )
  .requiredOption("--out <dir>", "the folder to add the files to; none is overwritten")
  .addOption(jsonOption())
  .action((id: string, options: OutputOptions & { format: ExportFormat; out: string }) =>
    withCoordinator("api", async ({ client }) => {
      const { format } = options;
      const archive = await readJobArchive(client, id);
      const { job, episodes, seeds } = archive;
      const out = resolve(options.out);
      const files = await exportToFolder(await exporters[format](), archive, out);
      if (files === 0) throw new BadInput(`Job ${id} has no results that the ${format} format can hold`);

      const unjudged = episodes.filter(({ verdict }) => !verdict || verdict.status === "unjudged").length;
      if (job.status !== "succeeded")
        note(`The job's status is ${job.status}, so these results are partial.`);
      const result = {
        jobId: job.id,
        format,
        out,
        files,
        seeds: seeds.length,
        episodes: episodes.length,
        unjudged,
      };
      await printResult(
        options,
        result,
        () =>
          `Wrote ${files} files to ${out} (seeds: ${seeds.length}, episodes: ${episodes.length}, unjudged: ${unjudged})`,
      );
    }),
  );
