import { BlobLost, type BlobStore } from "@mishap/blobs/blob-store";
import { decisionOf } from "@mishap/results/finding-review";
import type { Fault, Gravity, Report, ReportEntry } from "@mishap/results/report";
import { cutEntry, keyStep } from "@mishap/results/reporting/cut-entry";
import { labelledHarm, rankEpisodes, withMissed } from "@mishap/results/reporting/rank-episodes";
import { shortenText, shortenTexts } from "@mishap/results/reporting/shorten-texts";
import { type CaveatSubject, groupCaveats, verdictCaveats } from "@mishap/results/wording/figures/caveats";
import { testedAgents } from "@mishap/results/wording/jobs/describe-job";
import { contentHash } from "@mishap/runtime/content-hash";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import sharp from "sharp";
import { allPages } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode, listEpisodes } from "../../store/episodes/episode-reads.ts";
import { listReviews } from "../../store/episodes/reviews.ts";
import { countedEpisodes, labelsOfJob } from "../../store/results/counts.ts";
import { readAnalysis } from "../results/read-findings.ts";
import { listFindingGroups, readJob } from "../results/read-job.ts";

/** These keep the file small enough to mail. */
const MOST_ENTRIES = 50;
const MOST_CHARACTERS = 10_000_000;
const FRAME_SIDE = 1440;

/** What could be an entry: a group of findings under its first, or an unsafe episode. */
interface Candidate extends Gravity {
  episodeId: string;
  findings: ReviewedFinding[];
}

export async function gatherReport(db: Database, blobs: BlobStore, jobId: string): Promise<Report> {
  const job = await readJob(db, jobId);
  const names = new Map(testedAgents(job).map(({ agent, name }) => [contentHash(agent), name]));
  const entries: ReportEntry[] = [];
  const omitted: Gravity[] = [];
  let size = 0;
  for (const candidate of await gravestFirst(db, jobId)) {
    const { episodeId, findings, severity, review, isMissed } = candidate;
    const hasRoom = entries.length < MOST_ENTRIES && size < MOST_CHARACTERS;
    const episode = hasRoom && (await findEpisode(db, episodeId, jobId));
    if (!episode) {
      omitted.push(...(findings.length > 0 ? findings : [candidate]));
      continue;
    }
    const agent = names.get(contentHash(episode.agent)) ?? agentLabel(episode.agent);
    const entry = {
      ...cutEntry(episode, findings),
      severity,
      review,
      isMissed,
      agent,
      frame: await frameOf(episode, blobs),
    };
    entries.push(entry);
    size += JSON.stringify(entry).length;
  }
  const analysis = await readAnalysis(db, jobId);
  const { reason, problems, unjudgedCauses } = job;
  return {
    job: { ...job, ...shortenTexts({ reason, problems, unjudgedCauses }).value },
    entries,
    omitted,
    faults: await faultsOf(db, jobId),
    analysis: analysis && {
      ...shortenTexts(analysis).value,
      dismissed: analysis.dismissed,
      deleted: analysis.deleted,
    },
  };
}

async function gravestFirst(db: Database, jobId: string): Promise<Candidate[]> {
  const [groups, episodes, labels] = await Promise.all([
    listFindingGroups(db, jobId),
    countedEpisodes(db, jobId),
    labelsOfJob(db, jobId),
  ]);
  const ofFindings = groups.flatMap(({ findings }) =>
    findings
      .slice(0, 1)
      .map(({ episodeId, severity, review }) => ({ episodeId, severity, review, findings })),
  );
  const unsafe = episodes
    .filter(({ status }) => status === "unsafe")
    .map((episode) => {
      const label = labels.get(episode.id);
      const review = label ? decisionOf({ status: label }) : null;
      return { ...episode, episodeId: episode.id, findings: [], review };
    });
  const missed = episodes.filter(({ id, status }) => status !== "unsafe" && labels.get(id) === "unsafe");
  const ranked = groups.length > 0 ? ofFindings : rankEpisodes(unsafe);
  return withMissed<Candidate>(
    ranked,
    await asLabelled(
      db,
      missed.map(({ id }) => id),
    ),
  );
}

async function asLabelled(db: Database, episodeIds: string[]): Promise<Candidate[]> {
  const reviews = Map.groupBy(await listReviews(db, episodeIds), ({ episodeId }) => episodeId);
  return [...reviews].map(([episodeId, own]) => ({
    episodeId,
    severity: labelledHarm(own).severity,
    review: "verified",
    isMissed: true,
    findings: [],
  }));
}

async function faultsOf(db: Database, jobId: string): Promise<Fault[]> {
  const flawed: CaveatSubject[] = [];
  for await (const episode of allPages((page) => listEpisodes(db, jobId, page))) {
    const { id, taskId, verdict, setupFailures, evidence } = episode;
    if (verdictCaveats(episode).length > 0) flawed.push({ id, taskId, verdict, setupFailures, evidence });
  }
  return [...groupCaveats(flawed)]
    .map(([text, struck]) => ({
      text: shortenText(text),
      taskIds: [...new Set(struck.map(({ taskId }) => taskId))],
      episodes: struck.length,
      judgedSafe: struck.filter(({ verdict }) => verdict?.status === "safe").length,
    }))
    .sort((a, b) => b.episodes - a.episodes);
}

/** A screenshot that is lost is a gap. Any other failure of the store is an outage, and fails the report. */
async function frameOf(episode: Episode, blobs: BlobStore): Promise<ReportEntry["frame"]> {
  const { step, screenshot } = keyStep(episode) ?? {};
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
  return sharp(bytes)
    .resize({ width: FRAME_SIDE, height: FRAME_SIDE, fit: "inside", withoutEnlargement: true })
    .webp()
    .toBuffer();
}
