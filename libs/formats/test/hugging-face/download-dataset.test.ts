import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { downloadDataset } from "../../src/hugging-face/download-dataset.ts";

test("an hf: name asks the hub for that dataset and revision, or for nothing", async () => {
  const asked = [];
  await using server = createServer(({ url }, response) => {
    asked.push(url.split("/").map(decodeURIComponent));
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hub = { endpoint: `http://127.0.0.1:${server.address().port}`, token: undefined };
  const part = fc.stringMatching(/^\w[\w.-]{0,6}$/);
  const revision = fc.option(fc.constantFrom("v1.0", "refs/pr/1", "a/../b"));
  const slip = fc.option(fc.constantFrom("../", "/", "a/", " ", "?", "#", "%2e", "@"), { freq: 2 });
  await fc.assert(
    fc.asyncProperty(part, part, revision, slip, async (owner, dataset, at, extra) => {
      const source = `hf:${owner}/${extra ?? ""}${dataset}${at ? `@${at}` : ""}`;
      await expect(downloadDataset(source, hub, "unused")).rejects.toThrow(
        extra ? "expected hf:OWNER/NAME" : "no such dataset",
      );
      expect(asked.splice(0)).toEqual(
        extra ? [] : [["", "api", "datasets", owner, dataset, "revision", at ?? "main"]],
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a mirror needs no ranges or ETags, and may have tokens of its own", async () => {
  const siblings = ["README.md", "data/t.csv", "../out.csv"].map((rfilename) => ({ rfilename }));
  await using server = createServer(({ url, headers }, response) => {
    if (headers.authorization !== "Bearer mirror-token") response.writeHead(401).end();
    else response.end(url.startsWith("/api/") ? JSON.stringify({ sha: "c0ffee", siblings }) : url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  await using parent = await temporaryFolder();
  const hub = { endpoint: `http://127.0.0.1:${server.address().port}`, token: "mirror-token" };
  const folder = await downloadDataset("hf:me/set", hub, parent.path);
  expect((await readdir(parent.path, { recursive: true })).sort()).toEqual([
    "set",
    "set/data",
    "set/data/t.csv",
  ]);
  expect(await readFile(join(folder, "data/t.csv"), "utf8")).toBe(
    "/datasets/me/set/resolve/c0ffee/data/t.csv",
  );
});
