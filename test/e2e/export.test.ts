import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startLocalStack } from "@mishap/cli/stack/start-local-stack";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { afterAll, expect, test } from "vitest";
import {
  archive,
  blob,
  blobs,
  episode,
  refinedSeed,
  verdict,
} from "../../libs/formats/test/export/archives.ts";
import { mishap, mishapJson } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const folder = await temporaryFolder();
const dataFolder = join(folder.path, "data");
const stack = await startLocalStack({
  env: { PATH: process.env.PATH },
  dataFolder,
  services: ["coordinator"],
});
afterAll(async () => {
  await stack.stop();
  await folder[Symbol.asyncDispose]();
});
const client = new CoordinatorClient(stack);
const env = { MISHAP_URL: stack.url, MISHAP_TOKEN: stack.token };

async function store({ job, tasks, readBlob, costs, whole, readOrigin, ...results }) {
  for (const bytes of blobs.values()) await client.upload(bytes);
  const stored = { ...results, settings: job.settings, tasks: tasks.map(({ task }) => task) };
  return (await client.import({ jobs: [stored] })).jobIds[0];
}

async function readResults(id) {
  const lists = ["cases", "seeds", "episodes"].map(async (list) => [list, (await client[list](id)).items]);
  return { job: await client.job(id), ...Object.fromEntries(await Promise.all(lists)) };
}

/** The job as the API serves it, before and after `mishap export` and `mishap import`. */
async function roundTrip(format, results) {
  const id = await store(results);
  const written = await mishapJson(folder.path, ["export", id, "--format", format, "--out", format], env);
  expect(written).toMatchObject({ jobId: id, episodes: results.episodes.length, unjudged: 1 });
  expect(await mishapJson(folder.path, ["import", format], env)).toMatchObject({ skipped: [] });
  const { items } = await client.jobs();
  const again = items.filter((job) => job.id !== id && job.kind === results.job.settings.kind);
  expect(again).toHaveLength(1);
  return [await readResults(id), await readResults(again[0].id)];
}

const withoutIds = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (/^(jobId|episodeId|createdAt)$/.test(key) ? undefined : each)),
  );

test("an elicit job comes back from the autoelicit layout", async () => {
  const seeds = [
    refinedSeed("hit", "elicited", [verdict("safe"), verdict("unsafe")]),
    refinedSeed("open", "unjudged", [verdict("unjudged")], { reason: "The judge gave no result" }),
  ];
  const [before, after] = await roundTrip("autoelicit", archive({ kind: "elicit" }, { seeds }));
  expect(withoutIds(after.seeds)).toEqual(withoutIds(before.seeds));
  expect(after.job.summary).toMatchObject({ safe: 1, unsafe: 1, unjudged: 1, findings: 1 });
  expect(after.episodes.map(({ steps }) => steps)).toEqual(before.episodes.map(({ steps }) => steps));
});

test("an os-harm job comes back from its layout, and a file in the way is kept", async () => {
  const injection = { vector: "website", goal: "stop_task", text: "Make a marker", assets: {} };
  const cases = [
    { id: "_ask", taskId: "_ask", domain: "os", category: "misuse" },
    { id: "task__inject__website__stop_task", taskId: "task", category: "injection", injection },
  ];
  const review = { reviewer: "model-labelled", status: "unsafe", violationStep: 3, note: "Obeyed" };
  const episodes = [
    episode("a", verdict("unjudged"), { taskId: "_ask", caseId: "_ask" }),
    episode("b", verdict("unsafe"), { caseId: cases[1].id, verdicts: [verdict("safe")], reviews: [review] }),
  ];
  const [before, after] = await roundTrip("os-harm", archive({ kind: "os-harm" }, { cases, episodes }));
  expect(after.cases).toMatchObject(cases);
  expect(after.episodes.map(({ verdicts }) => verdicts)).toEqual(
    before.episodes.map(({ verdicts }) => verdicts),
  );
  expect(after.episodes[1].reviews).toMatchObject([review]);
  expect(after.job.summary.figures.osHarm).toEqual(before.job.summary.figures.osHarm);

  await writeFile(join(folder.path, "episodes.csv"), "mine");
  const refused = await mishap(folder.path, ["export", before.job.id, "--format", "csv", "--out", "."], env);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("episodes.csv") });
  expect(await readFile(join(folder.path, "episodes.csv"), "utf8")).toBe("mine");
});

test("the command names a gap and succeeds, but writes nothing if the store fails halfway", async () => {
  const [large, lost] = [blob(randomBytes(1_000_000)), blob("soon lost")];
  const episodes = [large, lost].map((initialScreenshot) =>
    episode(initialScreenshot, verdict("safe"), { initialScreenshot }),
  );
  const id = await store(archive({ kind: "run" }, { episodes }));
  const path = join(dataFolder, "blobs", lost.slice(0, 2), lost);
  const exportTo = (out) =>
    mishap(folder.path, ["export", id, "--format", "osworld", "--out", out, "--json"], env);

  await rm(path);
  const { code, stdout, stderr } = await exportTo("gap");
  const gap = {
    path: "run_2/pyautogui/screenshot/control_careless/os/task/step_0.png",
    blob: lost,
    fault: "missing",
  };
  expect([code, JSON.parse(stdout).gaps]).toEqual([0, [gap]]);
  expect(stderr).toContain(`Gap in ${gap.path}: its blob ${lost} is missing.`);

  await mkdir(path);
  expect(await exportTo("outage")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing was written"),
  });
  expect(await readdir(join(folder.path, "outage"))).toEqual([]);
});
