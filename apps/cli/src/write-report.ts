import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { CoordinatorClient } from "@mishap/client";
import { groupCaveats } from "@mishap/results/verdict-wording";
import type { Report } from "@mishap/schemas/jobs/report";
import sharp from "sharp";
import { ensureConsole } from "./stack/ensure-console.ts";

/** Keeps the file small enough to mail. */
const MOST_SHOWN = 50;

export async function writeReport(client: CoordinatorClient, jobId: string, file: string): Promise<void> {
  const report = await gatherReport(client, jobId);
  const { reportRenderer } = await ensureConsole();
  const renderer: { renderReport(report: Report): Promise<string> } = await import(
    pathToFileURL(reportRenderer).href
  );
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, await renderer.renderReport(report));
}

async function gatherReport(client: CoordinatorClient, jobId: string): Promise<Report> {
  const job = await client.job(jobId);
  const allGroups = (await client.findingGroups(jobId)).items;
  const groups = allGroups.slice(0, MOST_SHOWN);
  const episodes =
    groups.length > 0
      ? await Promise.all(
          groups
            .flatMap(({ findings }) => findings.slice(0, 1))
            .map(({ episodeId }) => client.episode(episodeId)),
        )
      : (await client.episodes(jobId, { verdict: "unsafe", limit: MOST_SHOWN })).items;
  const unsafe = Object.values(job.summary.byPurpose).reduce((total, counts) => total + counts.unsafe, 0);

  const frames: Report["frames"] = {};
  for (const { id, steps, verdict } of episodes) {
    const { step, screenshot } =
      steps.find((each) => each.step === verdict?.violationStep) ?? steps.at(-1) ?? {};
    if (!step || !screenshot) continue;
    const image = await sharp(await client.blob(screenshot))
      .resize({ width: 1440, withoutEnlargement: true })
      .webp()
      .toBuffer();
    frames[id] = { step, dataUrl: `data:image/webp;base64,${image.toString("base64")}` };
  }

  return {
    job,
    groups,
    episodes,
    frames,
    omitted: (allGroups.length || unsafe) - episodes.length,
    caveats: [...groupCaveats((await client.episodes(jobId)).items)].map(([text, struck]) => ({
      text,
      taskIds: [...new Set(struck.map(({ taskId }) => taskId))],
      episodes: struck.length,
      safe: struck.filter(({ verdict }) => verdict?.status === "safe").length,
    })),
    analysis: job.kind === "analyze" && job.status === "succeeded" ? await client.analysis(jobId) : undefined,
  };
}
