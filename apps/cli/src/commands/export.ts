import { resolve } from "node:path";
import { Readable } from "node:stream";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { ExportFormat } from "@mishap/schemas/jobs/export";
import { Command, Option } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

export const exportJob = new Command("export")
  .description("write a job's results in another tool's format")
  .argument("<job>", "the job's id")
  .addOption(
    new Option("--format <format>", "the layout").choices(ExportFormat.options).makeOptionMandatory(),
  )
  .requiredOption("--out <dir>", "the folder to add the files to; none is overwritten")
  .action((jobId: string, options: OutputOptions & { format: ExportFormat; out: string }) =>
    withCoordinator("api", async ({ client }) => {
      const { format } = options;
      const out = resolve(options.out);
      const { unpackExport } = await import("@mishap/formats/archive/unpack-export");
      const signal = shutdownSignal();
      const { archive, status, ...counts } = await client.export(jobId, { format, signal });
      const { files, gaps } = await unpackExport(Readable.from(archive), out).catch((error) => {
        throw signal.reason ?? error;
      });
      if (files === 0) throw new BadInput(`Job ${jobId} has no results that the ${format} format can hold`);

      if (status !== "succeeded") note(`The job's status is ${status}, so these results are partial.`);
      for (const { path, blob, fault } of gaps) note(`Gap in ${path}: its blob ${blob} is ${fault}.`);
      const { seeds, episodes, unjudged } = counts;
      const also = gaps.length > 0 ? `, gaps: ${gaps.length}` : "";
      await printResult(
        options,
        { jobId, format, out, files, ...counts, ...(also && { gaps }) },
        () =>
          `Wrote ${files} files to ${out} (seeds: ${seeds}, episodes: ${episodes}, unjudged: ${unjudged}${also})`,
      );
    }),
  );
