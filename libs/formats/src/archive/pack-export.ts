import { pipeline, type Readable } from "node:stream";
import { createGzip } from "node:zlib";
import type { ExportFormat, ExportSummary } from "@mishap/schemas/jobs/export";
import { type Pack, pack } from "tar-stream";
import { atif } from "../atif/export-atif.ts";
import { autoelicit } from "../autoelicit/export-autoelicit.ts";
import { csv } from "../csv/export-csv.ts";
import { ExportWriter, type FileContent } from "../export/export-writer.ts";
import type { ExportedJob } from "../export/exported-job.ts";
import { jsonl } from "../jsonl/export-jsonl.ts";
import { osHarm } from "../os-harm/results/export-os-harm.ts";
import { osworld } from "../osworld/results/export-osworld.ts";

const exporters = { autoelicit, osworld, "os-harm": osHarm, atif, jsonl, csv };

/** The archive is a gzipped tar, made as fast as it is read. On a failure it breaks off before gzip's trailer. */
export function packExport(
  source: ExportedJob,
  format: ExportFormat,
): { summary: ExportSummary; archive: Readable } {
  const { job, seeds, episodes } = source;
  const tar = pack();
  const writer = new ExportWriter(source, { gaps: [], add: (name, content) => addFile(tar, name, content) });
  const { gaps } = writer.folder;
  exporters[format](writer)
    .then(async () => {
      if (gaps.length > 0) await writer.json([`mishap_gaps_${job.id}_${format}.json`], gaps);
      tar.finalize();
    })
    .catch((error) => tar.destroy(error));

  const unjudged = episodes.filter(({ verdict }) => !verdict || verdict.status === "unjudged").length;
  return {
    summary: { status: job.status, seeds: seeds.length, episodes: episodes.length, unjudged },
    // Most bytes are pictures, which no effort would shrink. The archive's reader gets any error.
    archive: pipeline(tar as unknown as Readable, createGzip({ level: 1 }), () => {}),
  };
}

async function addFile(tar: Pack, name: string, content: FileContent): Promise<void> {
  // A tar gives a file's size before its content. Making a large one twice needs neither memory nor a disk.
  let size = 0;
  if (typeof content === "function") for await (const piece of content()) size += Buffer.byteLength(piece);
  return new Promise((resolve, reject) => {
    const added = (error?: Error | null): void => (error ? reject(error) : resolve());
    if (typeof content !== "function") tar.entry({ name }, content, added).on("error", added);
    else pipeline(content(), tar.entry({ name, size }) as unknown as NodeJS.WritableStream, added);
  });
}
