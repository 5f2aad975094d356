import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runFfmpeg } from "./run-ffmpeg.ts";

/** ffmpeg counts the time of still images in 25ths of a second, and drops one that has none. */
const shortestSeconds = 0.08;

export interface Frame {
  png(): Promise<Buffer>;
  seconds: number;
}

/** An MP4 that shows each frame for its time. */
export function encodeFrames(frames: readonly Frame[], signal: AbortSignal): Promise<Buffer> {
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
