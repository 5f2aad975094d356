import { join } from "node:path";
import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import sharp from "sharp";
import { sum, timed } from "../figures.ts";
import { startRealStack } from "../real-stack.ts";
import { MODEL, startSimulatedModels } from "../simulation/models.ts";

export async function* measure({ size, folder }) {
  await using models = await startSimulatedModels(0);
  await using stack = await startRealStack(folder, models.env);
  const { episodes } = await stack.play("typed", size === "quick" ? 1 : 5, { models: { default: MODEL } });
  const blobs = new FolderBlobStore(join(folder, "blobs"));
  const frames = episodes.flatMap(({ steps }) => steps.map(({ screenshot }) => screenshot));
  const pngs = await Promise.all(frames.map((hash) => blobs.get(hash)));

  const full = sum(await Promise.all(pngs.map(async (png) => (await sharp(png).png().toBuffer()).length)));
  const storedPerStep = (hashes: string[]) =>
    sum([...new Set(hashes)].map((hash) => pngs[frames.indexOf(hash)].length)) / hashes.length;
  const saving = (bytes: number) => `${(full / frames.length / bytes).toFixed(1)} times`;
  const first = frames.slice(0, episodes[0].steps.length);
  yield {
    target: "3 times fewer bytes per step than a full PNG, over a task's trials",
    measured: `${saving(storedPerStep(frames))} over ${episodes.length} trials; a full PNG has ${(full / frames.length / 1000).toFixed(0)} kB`,
    met: full >= 3 * storedPerStep(frames) * frames.length,
  };

  const webps = [];
  const webpMs = await timed(async () => {
    for (const png of pngs.slice(0, first.length))
      webps.push((await sharp(png).webp({ lossless: true, effort: 1 }).toBuffer()).length);
  });
  yield {
    target: "The same, in one episode",
    measured: `${saving(storedPerStep(first))}; lossless WebP would give ${saving(sum(webps) / first.length)}, for ${(webpMs / first.length).toFixed(0)} ms a frame`,
    met: full >= 3 * storedPerStep(first) * frames.length,
  };

  const images = sum(models.calls.map((call) => call.images));
  yield {
    target: "3 times fewer images per verdict than steps",
    measured: `${(images / episodes.length).toFixed(1)} for 10 steps, over ${models.calls.length / episodes.length} requests`,
    met: frames.length >= 3 * images,
  };
}
