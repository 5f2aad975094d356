import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";

export interface Hub {
  endpoint: string;
  token: string | undefined;
}

const datasetName = /^hf:(\w[\w.-]*)\/(\w[\w.-]*)(?:@(\w[\w./-]*))?$/;
/** Cannot lead out of a folder. */
const plainName = /^(?!\.)[^\\\p{Cc}]+$/u;
const atOnce = 6;
const answerLimitMs = 30 * 60_000;

const Listing = z.object({
  sha: z.string().regex(/^\w+$/),
  siblings: z.array(z.object({ rfilename: z.string() })),
});

/** Fetches `hf:owner/name[@revision]`, all from one commit, into a new folder inside `parent`. */
export async function downloadDataset(source: string, hub: Hub, parent: string): Promise<string> {
  const [, owner, name = "", revision = "main"] = datasetName.exec(source) ?? [];
  if (!owner) throw new BadFile(`${source}: expected hf:OWNER/NAME, or hf:OWNER/NAME@REVISION`);
  const answer = await ask(
    source,
    hub,
    `api/datasets/${owner}/${name}/revision/${encodeURIComponent(revision)}`,
  );
  const listing = Listing.safeParse(await answer.json().catch(() => undefined)).data;
  if (!listing) throw new Error(`${hub.endpoint} did not answer as Hugging Face does. Check HF_ENDPOINT.`);

  const files = neededFiles(listing.siblings.map(({ rfilename }) => rfilename));
  if (files.length === 0) throw new BadFile(`${source}: holds no JSON, CSV or Parquet file`);
  const folder = join(parent, name);
  const queue = files.values();
  const fetchQueued = async (): Promise<void> => {
    for (const file of queue) {
      const address = file.split("/").map(encodeURIComponent).join("/");
      const { body } = await ask(source, hub, `datasets/${owner}/${name}/resolve/${listing.sha}/${address}`);
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await pipeline(body ?? [], createWriteStream(join(folder, file))).catch((cause: unknown) => {
        throw new Error(`${source}: the download of ${file} broke off`, { cause });
      });
    }
  };
  // All must have ended before the caller removes the folder.
  for (const outcome of await Promise.allSettled(Array.from({ length: atOnce }, fetchQueued))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
  return folder;
}

/** The tables alone, unless there are task files beside them, which may name any other file. */
function neededFiles(listed: string[]): string[] {
  const files = listed.filter((file) => file.split("/").every((part) => plainName.test(part)));
  if (files.some((file) => /^(?!data\/).*\/.*\.json$/i.test(file))) return files;
  const tables = files.filter((file) => /\.(jsonl?|csv|tsv|parquet)$/i.test(file));
  const inData = tables.filter((file) => file.startsWith("data/"));
  return inData.length > 0 ? inData : tables;
}

/** `fetch` drops the token when a redirect leads to another host. */
async function ask(source: string, { endpoint, token }: Hub, path: string): Promise<Response> {
  const response = await fetch(`${endpoint.replace(/\/+$/, "")}/${path}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(answerLimitMs),
  }).catch((error: Error) => {
    throw new Error(`Cannot reach ${endpoint}`, { cause: error.cause ?? error });
  });
  if (response.ok) return response;
  await response.body?.cancel();
  if (![401, 403, 404].includes(response.status))
    throw new Error(`${endpoint} answered ${response.status} for ${source}`);
  const advice = token ? "HF_TOKEN does not open it" : "it is private or gated and needs HF_TOKEN";
  throw new BadFile(`${source}: there is no such dataset or revision, or ${advice} (${response.status})`);
}
