// The process that `readInProcess` starts.
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BadFile } from "@mishap/formats/files/bad-file";
import { readUpload } from "@mishap/formats/read-upload";
import { sha256 } from "@mishap/runtime/sha256";
import type { Suite } from "@mishap/schemas/tasks/suite";
import type { ReaderAnswer, ReaderOrder } from "./read-in-process.ts";

const { files, blobs, answer, encoding }: ReaderOrder = JSON.parse(process.argv[2] ?? "");

async function putBlob(bytes: Uint8Array): Promise<string> {
  const hash = sha256(bytes);
  await writeFile(join(blobs, hash), bytes);
  return hash;
}

async function importedSuites(): Promise<Suite[]> {
  process.send?.("suites");
  return (await once(process, "message"))[0];
}

const outcome: ReaderAnswer = await readUpload(files, { encoding, putBlob, importedSuites }).catch(
  (error) => {
    if (error instanceof BadFile) return { refusal: error.message };
    throw error;
  },
);
await writeFile(answer, JSON.stringify(outcome));
