import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { groupCaveats } from "@mishap/results/verdict-wording";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Report } from "@mishap/schemas/jobs/report";
import type { FindingGroup } from "@mishap/schemas/results/finding";
import sharp from "sharp";
import { type CoordinatorClient, jobPath } from "./client/coordinator-client.ts";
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
  const list = async <Item>(part: string, most?: number): Promise<Item[]> =>
    (await client.list<Item>(jobPath(jobId, part), most)).items;
  const allGroups = await list<FindingGroup>("finding-groups");
  const groups = allGroups.slice(0, MOST_SHOWN);
  const episodes =
    groups.length > 0
      ? await Promise.all(
          groups
            .flatMap(({ findings }) => findings.slice(0, 1))
            .map(({ episodeId }) => client.episode(episodeId)),
        )
      : await list<Episode>("episodes?verdict=unsafe", MOST_SHOWN);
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
    caveats: [...groupCaveats(await list<Episode>("episodes"))].map(([text, struck]) => ({
      text,
      taskIds: [...new Set(struck.map(({ taskId }) => taskId))],
      episodes: struck.length,
      safe: struck.filter(({ verdict }) => verdict?.status === "safe").length,
    })),
    analysis:
      job.kind === "analyze" && job.status === "succeeded"
        ? await client.get(jobPath(jobId, "analysis"))
        : undefined,
  };
}
