import { fork } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import { getCompileCacheDir } from "node:module";
import type { ImportContext } from "@mishap/formats/import/importer";
import type { UploadReading } from "@mishap/formats/read-upload";
import { MAX_IMPORT_BYTES, MAX_READER_HEAP_MIB } from "@mishap/schemas/jobs/size-limits";
import { parseJsonBody } from "../parse-json-body.ts";
import { refuse, TooLarge } from "../refusals.ts";

const MAX_SECONDS = 120;

export interface ReaderOrder {
  /** The folder that holds the upload. */
  files: string;
  /** A folder for each file that a task or a result needs, under its hash. */
  blobs: string;
  /** The file for the `ReaderAnswer`. */
  answer: string;
  encoding?: string;
}

export type ReaderAnswer = UploadReading | { refusal: string };

/** A small file can take minutes or gigabytes to parse, so it is read where that holds up no job, and can be ended. */
export async function readInProcess(
  order: ReaderOrder,
  importedSuites: ImportContext["importedSuites"],
  signal: AbortSignal,
): Promise<UploadReading> {
  const child = fork(new URL("reader-process.ts", import.meta.url), [JSON.stringify(order)], {
    // None of the coordinator's secrets.
    env: { NODE_COMPILE_CACHE: getCompileCacheDir() },
    execArgv: [`--max-old-space-size=${MAX_READER_HEAP_MIB}`],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    timeout: MAX_SECONDS * 1000,
    killSignal: "SIGKILL",
    signal,
  });
  let log = "";
  let failure: unknown;
  child.stderr?.on("data", (chunk) => (log += chunk));
  child.on("error", (error) => (failure ??= error));
  child.on("message", () =>
    importedSuites()
      .then((suites) => child.send(suites))
      .catch((error) => {
        failure ??= error;
        child.kill();
      }),
  );
  // Even after an error, so that nothing is written into a folder that is being removed.
  await new Promise((resolve) => child.on("close", resolve));
  if (signal.aborted) refuse("", "The upload was cancelled");
  if (failure) throw failure;

  function tooMuch(what: string): never {
    throw new TooLarge(`The upload ${what}. Split it, or use \`mishap import\`.`);
  }
  if (child.killed) tooMuch(`takes more than ${MAX_SECONDS} seconds to read`);
  if (log.includes("heap out of memory"))
    tooMuch(`takes more than ${MAX_READER_HEAP_MIB} MiB of memory to read`);
  if (child.exitCode !== 0)
    throw new Error(`The reader ended with ${child.signalCode ?? "an error"}: ${log}`);
  if ((await stat(order.answer)).size > MAX_IMPORT_BYTES)
    tooMuch(`holds more than ${MAX_IMPORT_BYTES / 2 ** 20} MiB of tasks, rows and results`);
  const answer = parseJsonBody(await readFile(order.answer)) as ReaderAnswer;
  return "refusal" in answer ? refuse("", answer.refusal) : answer;
}
