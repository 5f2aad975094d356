import { once } from "node:events";
import { truncate } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { FolderBlobStore } from "@mishap/blobs/folder-blob-store";
import { guardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { NetworkPolicy } from "@mishap/runtime/network/network-policy";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { DownloadCache } from "../src/setup/download-cache.ts";

/** A cache, and a server that gives the scripted answers in turn. */
async function serve(...answers) {
  const folder = await temporaryFolder();
  const server = createServer((_, response) => {
    const answer = answers.shift();
    if (answer === "cut")
      response.writeHead(200, { "content-length": 99 }).write("half", () => response.destroy());
    else response.writeHead(answer).end("content");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/file`;
  const known = new Map();
  const index = {
    find: async (url) => known.get(url) ?? null,
    note: async (url, blob) => known.set(url, blob),
  };
  const replica = (env = { MISHAP_ALLOW_LOOPBACK: "true" }) =>
    new DownloadCache(index, new FolderBlobStore(folder.path), guardedFetch(new NetworkPolicy(env)));
  return {
    answers,
    url,
    replica,
    cutShort: () => truncate(join(folder.path, known.get(url).slice(0, 2), known.get(url)), 3),
    get: async (env) => String(await replica(env).get(url, new AbortController().signal)),
    async [Symbol.asyncDispose]() {
      server.close();
      await folder[Symbol.asyncDispose]();
    },
  };
}

test.each([503, "cut"])("tries again after %s, and then serves other replicas offline", async (fault) => {
  await using files = await serve(fault, 200);
  expect(await files.get()).toBe("content");
  expect(await files.get({ MISHAP_OFFLINE: "true" })).toBe("content");
});

test("a cached file that is damaged is downloaded again, which mends it", async () => {
  await using files = await serve(200, 200);
  await files.get();
  await files.cutShort();
  expect(await files.get()).toBe("content");
  expect(await files.get({ MISHAP_OFFLINE: "true" })).toBe("content");
});

test("a 404 is neither retried nor cached", async () => {
  await using files = await serve(404, 200);
  await expect(files.get()).rejects.toThrow(/Cannot download .*: HTTP 404/);
  expect(await files.get()).toBe("content");
});

test("episodes that start together share one download, even if the first is cancelled", async () => {
  await using files = await serve(200, 200);
  const [cache, first] = [files.replica(), new AbortController()];
  const signals = [first.signal, new AbortController().signal, new AbortController().signal];
  const results = Promise.all(signals.map((signal) => cache.get(files.url, signal).then(String, String)));
  first.abort("cancelled");
  expect(await results).toEqual(["cancelled", "content", "content"]);
  expect(files.answers).toEqual([200]);
});

test("a refused host is never asked", async () => {
  await using files = await serve(200);
  await expect(files.get({})).rejects.toThrow("loopback");
  expect(files.answers).toEqual([200]);
});
