import { sha256 } from "@mishap/runtime/sha256";
import { keepBlobs } from "../blobs/job-blobs.ts";
import { upsert } from "../database/records.ts";
import type { Database } from "../database/tables.ts";

export async function findDownloadedBlob(db: Database, url: string): Promise<string | null> {
  const row = await db
    .selectFrom("downloads")
    .select("blob")
    .where("url_hash", "=", sha256(url))
    .executeTakeFirst();
  return row?.blob ?? null;
}

export async function saveDownload(
  db: Database,
  { url, blob }: { url: string; blob: string },
): Promise<void> {
  await keepBlobs(db, [blob]);
  await upsert(db, "downloads", ["url_hash"], { url_hash: sha256(url), blob });
}
