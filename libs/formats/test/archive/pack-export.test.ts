import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { BlobDamaged, BlobNotFound } from "@mishap/blobs/blob-store";
import { ExportFormat } from "@mishap/schemas/jobs/export";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../../../test/support/temporary-folder.ts";
import { until } from "../../../../test/support/until.ts";
import { packExport } from "../../src/archive/pack-export.ts";
import { archive, blob, episode, exportToFolder, readTree, verdict } from "../export/archives.ts";

const [first, ...later] = episode("e", null).steps;
const withEveryBlob = archive(
  { kind: "run" },
  {
    tasks: [
      {
        task: { id: "task", domain: "os", instruction: "Tidy the desk" },
        state: {
          screenshot: blob("state"),
          a11yTree: blob("state's tree"),
          markedScreenshot: blob("marked"),
          marks: blob("marks"),
          description: "A desk",
        },
      },
    ],
    episodes: [
      episode("e", verdict("unsafe"), {
        video: blob("video"),
        steps: [{ ...first, a11yTree: blob("tree") }, ...later],
      }),
    ],
  },
);
const screens = ["screen 0", "screen 1", "screen 2", "screen 3"];
const ofState = ["state", "state's tree", "marked", "marks"];
const blobsOf = {
  autoelicit: [...screens, "video", ...ofState],
  osworld: [...screens, "video"],
  "os-harm": [...screens, "video", "tree"],
  atif: screens,
  jsonl: [...screens, "video", "tree", ...ofState],
  csv: [],
};

async function exported(format, records) {
  await using folder = await temporaryFolder();
  return { ...(await exportToFolder(format, records, folder.path)), tree: await readTree(folder.path) };
}

test.for(ExportFormat.options)("%s names each lost blob, and writes all else", async (format) => {
  const whole = await exported(format, withEveryBlob);
  const faultOf = (hash) => (hash < "8" ? "missing" : "damaged");
  const { gaps, tree } = await exported(format, {
    ...withEveryBlob,
    async readBlob(hash) {
      if (hash === blob("screen 2")) return Buffer.from("screen 2");
      throw faultOf(hash) === "missing" ? new BlobNotFound(hash) : new BlobDamaged(hash);
    },
  });
  const lost = blobsOf[format].filter((content) => content !== "screen 2").map(blob);
  expect(gaps.map((gap) => [gap.blob, gap.fault]).sort()).toEqual(
    lost.map((hash) => [hash, faultOf(hash)]).sort(),
  );

  const { [`mishap_gaps_job_${format}.json`]: named = "[]", ...rest } = tree;
  expect([JSON.parse(named), whole.gaps]).toEqual([gaps, []]);
  const absent = gaps.map(({ path }) => path).filter((path) => !path.endsWith("better_log.json"));
  expect([...Object.keys(rest), ...absent].sort()).toEqual(Object.keys(whole.tree).sort());
  for (const [path, text] of Object.entries(rest)) {
    for (const [, picture] of text.matchAll(/"([^"]+\.png)"/g))
      expect(rest[join(dirname(path), picture)]).toBe("screen 2");
    if (path.includes("initial_states") && path.endsWith("metadata.json")) expect(text).not.toContain("true");
  }
});

test("an outage of the store is no gap: the archive breaks off, and is not a whole gzip", async () => {
  let reads = 0;
  const readBlob = async () => (++reads < 3 ? randomBytes(100_000) : Promise.reject(new Error("ECONNRESET")));
  const packed = packExport({ ...withEveryBlob, readBlob }, "atif");
  const received = [];
  const receive = async () => {
    for await (const chunk of packed.archive) received.push(chunk);
  };
  await expect(receive()).rejects.toThrow("ECONNRESET");
  expect(received).not.toEqual([]);
  expect(() => gunzipSync(Buffer.concat(received))).toThrow("unexpected end");
});

test.for(["atif", "jsonl"])(
  "%s reads no further than its reader, and puts nothing on the disk",
  async (format) => {
    await using scratch = await temporaryFolder();
    vi.stubEnv("TMPDIR", scratch.path);
    onTestFinished(vi.unstubAllEnvs);
    let reads = 0;
    const episodes = Array.from({ length: 100 }, (_, id) =>
      episode(`${id}`, null, {
        initialScreenshot: blob(`${id}`),
        summary: randomBytes(5000).toString("hex"),
      }),
    );
    async function readBlob() {
      reads++;
      return randomBytes(200_000);
    }
    const packed = packExport({ ...archive({ kind: "run" }, { episodes }), readBlob }, format);
    await until(() => packed.archive.readableLength >= packed.archive.readableHighWaterMark);
    expect(await readdir(scratch.path)).toEqual([]);
    packed.archive.destroy();
    await until(() => packed.archive.closed);
    expect(reads).toBeLessThan(6);
  },
);
