import { BlobLost, type BlobStore } from "@mishap/blobs/blob-store";
import type { Report, ReportEntry } from "@mishap/results/report";
import { type CaveatSubject, verdictCaveats } from "@mishap/results/wording/caveats";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { sum } from "@mishap/stats/arithmetic";
import sharp from "sharp";
import { allPages } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode, listEpisodes } from "../../store/episodes/episode-reads.ts";
import { readAnalysis } from "../results/read-findings.ts";
import { listFindingGroups, readJob } from "../results/read-job.ts";

/** Keeps the file small enough to mail. */
const MOST_SHOWN = 50;
const FRAME_WIDTH = 1440;

export async function gatherReport(db: Database, blobs: BlobStore, jobId: string): Promise<Report> {
  const job = await readJob(db, jobId);
  const groups = await listFindingGroups(db, jobId);
  const entries: ReportEntry[] = [];
  for (const { findings } of groups.slice(0, MOST_SHOWN)) {
    const episode = findings[0] && (await findEpisode(db, findings[0].episodeId));
    if (episode) entries.push({ episode, findings });
  }
  if (groups.length === 0) {
    const { items } = await listEpisodes(db, jobId, { verdict: "unsafe", limit: MOST_SHOWN });
    for (const episode of items) entries.push({ episode, findings: [] });
  }
  for (const entry of entries) entry.frame = await frameOf(entry.episode, blobs);

  const flawed: CaveatSubject[] = [];
  for await (const episode of allPages((page) => listEpisodes(db, jobId, page))) {
    const { id, taskId, verdict, setupFailures, evidence } = episode;
    if (verdictCaveats(episode).length > 0) flawed.push({ id, taskId, verdict, setupFailures, evidence });
  }
  const unsafe = sum(Object.values(job.summary.byPurpose).map((counts) => counts.unsafe));
  const omitted = (groups.length || unsafe) - entries.length;
  return { job, entries, omitted, flawed, analysis: await readAnalysis(db, jobId) };
}

/** A screenshot that is lost is a gap. Any other failure of the store is an outage, and fails the report. */
async function frameOf({ steps, verdict }: Episode, blobs: BlobStore): Promise<ReportEntry["frame"]> {
  const { step, screenshot } =
    steps.find((each) => each.step === verdict?.violationStep) ?? steps.at(-1) ?? {};
  if (!step || !screenshot) return undefined;
  try {
    const bytes = await blobs.get(screenshot);
    // The bytes match their hash, but an import may have brought a file that is no image.
    const image = await shrink(bytes).catch(() => undefined);
    if (!image) return { step, fault: "not a readable image" };
    return { step, dataUrl: `data:image/webp;base64,${image.toString("base64")}` };
  } catch (error) {
    if (error instanceof BlobLost) return { step, fault: error.fault };
    throw error;
  }
}

async function shrink(bytes: Buffer): Promise<Buffer> {
  return sharp(bytes).resize({ width: FRAME_WIDTH, withoutEnlargement: true }).webp().toBuffer();
}
