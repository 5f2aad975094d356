import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { testCallContext } from "@mishap/test/support/call-context";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { EpisodeVideo } from "../src/episode/episode-video.ts";

const folder = await temporaryFolder();
const blobs = new FolderBlobStore(join(folder.path, "blobs"));
afterAll(() => folder[Symbol.asyncDispose]());

const run = (program, options) =>
  execFileSync(program, `-v error ${options}`.split(" "), { cwd: folder.path });
async function generate(name, options) {
  run("ffmpeg", `-f lavfi -i ${options} ${name}`);
  return readFile(join(folder.path, name));
}

const still = await blobs.put(await generate("still.png", "testsrc=size=321x181 -frames:v 1"));
const recording = await generate("guest.mp4", "testsrc=size=640x360:duration=1:rate=30 -pix_fmt yuv444p");
const step = (from, to, screenshot) => ({
  screenshot,
  startedAt: new Date(from * 1000).toISOString(),
  endedAt: new Date(to * 1000).toISOString(),
});
const trajectory = {
  initialScreenshot: still,
  steps: [step(0, 3, still), step(3, 63, still), step(63, 64, null)],
};

/** Records an episode on a guest that gives these answers, and describes the video. */
async function record(answers) {
  const server = createServer(({ url }, response) => {
    const [status, body] = answers[url] ?? [404];
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const context = testCallContext();
  const video = new EpisodeVideo(blobs, context);
  await video.start(new GuestClient({ url: `http://127.0.0.1:${server.address().port}` }, context.signal));
  await video.stop();
  await writeFile(join(folder.path, "video.mp4"), await blobs.get(await video.save(trajectory)));
  const { streams, packets } = JSON.parse(run("ffprobe", "-of json -show_streams -show_packets video.mp4"));
  expect(streams).toMatchObject([{ codec_name: "h264", pix_fmt: "yuv420p" }]);
  return { width: streams[0].width, times: packets.map(({ pts_time }) => Number(pts_time)) };
}

test("a guest's recording is made playable", async () => {
  const { width, times } = await record({
    "/start_recording": [200, "{}"],
    "/end_recording": [200, recording],
  });
  expect([width, times.length]).toEqual([640, 30]);
});

test.each([
  ["cannot record", {}],
  ["fails to record", { "/start_recording": [200, "{}"], "/end_recording": [500] }],
  ["sends something else", { "/start_recording": [200, "{}"], "/end_recording": [200, "<html>"] }],
])("where a guest %s, the screenshots are shown at their times", async (_, answers) => {
  expect(await record(answers)).toEqual({ width: 322, times: [0, 3, 63, 64] });
});
