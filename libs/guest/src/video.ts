import { execFile } from "node:child_process";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** H.264's Baseline, Main and High. A screen is often recorded as High 4:4:4, which few browsers play. */
const playableProfiles = [66, 77, 100];

/** ffmpeg counts the time of still images in 25ths of a second, and drops one that has none. */
const shortestSeconds = 0.08;

const timeoutMs = 600_000;
/** What every browser plays: H.264 in 4:2:0 at an even size, with its index first. */
const forBrowsers = [
  ...["-an", "-c:v", "libx264", "-preset", "veryfast", "-bf", "0", "-pix_fmt", "yuv420p"],
  ...["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-fps_mode", "vfr", "-movflags", "+faststart"],
];

export interface VideoFrame {
  png(): Promise<Buffer>;
  seconds: number;
}

/** An MP4 that shows each frame for its time. */
export function encodeFrames(frames: readonly VideoFrame[], signal: AbortSignal): Promise<Buffer> {
  return runFfmpeg(async (folder) => {
    for (const [index, { png }] of frames.entries())
      await writeFile(join(folder, `${index}.png`), await png());
    const list = frames.map(
      ({ seconds }, at) => `file ${at}.png\nduration ${Math.max(seconds, shortestSeconds)}\n`,
    );
    // The last frame's time counts only if something follows it.
    await writeFile(join(folder, "frames.txt"), `${list.join("")}file ${frames.length - 1}.png\n`);
    return ["-f", "concat", "-i", "frames.txt"];
  }, signal);
}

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

/** Makes an MP4. `prepare` fills a scratch folder, and resolves to ffmpeg's options for reading it. */
async function runFfmpeg(
  prepare: (folder: string) => Promise<string[]>,
  signal: AbortSignal,
): Promise<Buffer> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "mishap-video-"));
  const cwd = folder.path;
  const options = ["-nostdin", "-loglevel", "error", ...(await prepare(cwd)), ...forBrowsers, "out.mp4"];
  await promisify(execFile)("ffmpeg", options, { cwd, signal, timeout: timeoutMs }).catch((error) => {
    throw error.code === "ENOENT" ? new Error("ffmpeg is not on PATH; install version 5.1 or later") : error;
  });
  return await readFile(join(cwd, "out.mp4"));
}
