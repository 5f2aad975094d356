import { mkdtempDisposable, open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { BlobLost } from "@mishap/blobs/blob-store";
import type { ExportFormat, ExportSummary } from "@mishap/schemas/jobs/export";
import { type Pack, pack } from "tar-stream";
import { atif } from "../atif/export-atif.ts";
import { autoelicit } from "../autoelicit/export-autoelicit.ts";
import { csv } from "../csv/export-csv.ts";
import { type ExportFolder, jsonText } from "../export/export-writer.ts";
import { type JobRecords, snapshot } from "../export/exported-job.ts";
import { fileName } from "../export/path-names.ts";
import { jsonl } from "../jsonl/export-jsonl.ts";
import { osHarm } from "../os-harm/results/export-os-harm.ts";
import { osworld } from "../osworld/results/export-osworld.ts";

const exporters = { autoelicit, osworld, "os-harm": osHarm, atif, jsonl, csv };

/** A blob that the store could not give, and the file that is absent or lacks it. */
export interface Gap {
  path: string;
  blob: string;
  fault: BlobLost["fault"];
}

/** The archive is a gzipped tar, made as fast as it is read. On a failure it breaks off before gzip's trailer. */
export async function packExport(
  records: JobRecords,
  format: ExportFormat,
): Promise<{ summary: ExportSummary; archive: Readable }> {
  await using setUp = new AsyncDisposableStack();
  const scratch = setUp.use(await mkdtempDisposable(join(tmpdir(), "mishap-export-"))).path;
  const source = await snapshot(records, scratch);
  const { job, seeds, episodes } = source;
  const tar = pack();
  const gaps: Gap[] = [];
  const folder: ExportFolder = {
    write: (parts, content) => addFile(tar, pathOf(parts), content, scratch),
    readBlob: (parts, blob) =>
      records.readBlob(blob).catch((error) => {
        if (!(error instanceof BlobLost)) throw error;
        return void gaps.push({ path: pathOf(parts), blob, fault: error.fault });
      }),
  };
  async function fill(resources: AsyncDisposableStack): Promise<void> {
    await using _ = resources;
    await exporters[format](source, folder);
    if (gaps.length > 0) await folder.write([`mishap_gaps_${job.id}_${format}.json`], jsonText(gaps, 2));
  }
  fill(setUp.move()).then(
    () => tar.finalize(),
    (error) => tar.destroy(error),
  );

  const unjudged = episodes.filter(({ status }) => status === "unjudged").length;
  return {
    summary: { status: job.status, seeds: seeds.length, episodes: episodes.length, unjudged },
    // Most bytes are pictures, which no effort would shrink. The archive's reader gets any error.
    archive: pipeline(tar as unknown as Readable, createGzip({ level: 1 }), () => {}),
  };
}

function pathOf(parts: string[]): string {
  return parts.map(fileName).join("/");
}

async function addFile(
  tar: Pack,
  name: string,
  content: Parameters<ExportFolder["write"]>[1],
  scratch: string,
): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const added = (error?: Error | null): void => (error ? reject(error) : resolve());
  if (typeof content === "string" || content instanceof Uint8Array) {
    tar.entry({ name }, content, added).on("error", added);
    return promise;
  }
  // A tar gives a file's size before its content.
  await using spool = await open(join(scratch, "spool"), "w+");
  await spool.writeFile(content);
  const entry = tar.entry({ name, size: (await spool.stat()).size });
  pipeline(spool.createReadStream({ start: 0 }), entry as unknown as NodeJS.WritableStream, added);
  return await promise;
}
