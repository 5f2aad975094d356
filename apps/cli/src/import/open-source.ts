import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { downloadDataset } from "@mishap/formats/hugging-face/download-dataset";
import type { Source } from "@mishap/formats/import/read-source";
import { printable } from "@mishap/results/wording/printable";
import { readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";
import { note } from "../output.ts";
import { BadInput } from "../report-failure.ts";

const hubVariables = {
  HF_ENDPOINT: z.url({ protocol: /^https?$/ }).default("https://huggingface.co"),
  HF_TOKEN: z
    .string()
    .regex(/^[!-~]*$/, "expected a token")
    .optional(),
  MISHAP_OFFLINE: z.stringbool().default(false),
};
const loopback = ["127.0.0.1", "localhost", "[::1]"];

/** A local path as it is, or a temporary copy of a Hugging Face dataset. */
export async function openSource(written: string, env: NodeJS.ProcessEnv): Promise<Source & AsyncDisposable> {
  if (!written.startsWith("hf:"))
    return { path: written, asWritten: (text) => text, async [Symbol.asyncDispose]() {} };
  const { HF_ENDPOINT: endpoint, HF_TOKEN: token, MISHAP_OFFLINE } = readEnvironment(env, hubVariables);
  if (MISHAP_OFFLINE && !loopback.includes(new URL(endpoint).hostname)) {
    throw new BadInput(
      `${written} cannot be fetched while MISHAP_OFFLINE is set. Import a copy of its files.`,
    );
  }
  const parent = await mkdtemp(join(tmpdir(), "mishap-import-"));
  const remove = (): Promise<void> => rm(parent, { recursive: true, force: true });
  try {
    note(`Fetching ${printable(written)}`);
    const path = await downloadDataset(written, { endpoint, token }, parent);
    return { path, asWritten: (text) => text.replaceAll(path, written), [Symbol.asyncDispose]: remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
