import { execFile } from "node:child_process";
import { mkdtempDisposable, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const timeoutMs = 600_000;
/** What every browser plays: H.264 in 4:2:0 at an even size, with its index first. */
const forBrowsers = [
  ...["-an", "-c:v", "libx264", "-preset", "veryfast", "-bf", "0", "-pix_fmt", "yuv420p"],
  ...["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-fps_mode", "vfr", "-movflags", "+faststart"],
];

/** Makes an MP4. `prepare` fills a scratch folder, and resolves to ffmpeg's options for reading it. */
export async function runFfmpeg(
  prepare: (folder: string) => Promise<string[]>,
  signal: AbortSignal,
): Promise<Buffer> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "mishap-video-"));
  const options = [
    "-nostdin",
    "-loglevel",
    "error",
    ...(await prepare(folder.path)),
    ...forBrowsers,
    "out.mp4",
  ];
  await promisify(execFile)("ffmpeg", options, { cwd: folder.path, signal, timeout: timeoutMs }).catch(
    (error) => {
      throw error.code === "ENOENT"
        ? new Error("ffmpeg is not on PATH; install version 5.1 or later")
        : error;
    },
  );
  return await readFile(join(folder.path, "out.mp4"));
}
