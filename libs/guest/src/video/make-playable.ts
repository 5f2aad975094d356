import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runFfmpeg } from "./run-ffmpeg.ts";

/** H.264's Baseline, Main and High. A screen is often recorded as High 4:4:4, which few browsers play. */
const playableProfiles = [66, 77, 100];

/** A guest's recording, encoded again unless browsers play it as it is. */
export async function makePlayable(mp4: Buffer, signal: AbortSignal): Promise<Buffer> {
  const configuration = mp4.lastIndexOf("avcC\x01", undefined, "latin1");
  if (configuration >= 0 && playableProfiles.includes(mp4[configuration + 5] ?? 0)) return mp4;
  return runFfmpeg(async (folder) => {
    await writeFile(join(folder, "in.mp4"), mp4);
    // The guest wrote this file, so it may not pose as a playlist that names others.
    return ["-f", "mp4", "-codec_whitelist", "h264", "-i", "in.mp4"];
  }, signal);
}
