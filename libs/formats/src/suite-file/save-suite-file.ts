import { access, appendFile, constants, mkdir, realpath, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { errorMessage } from "@mishap/runtime/error-message";
import type { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { BadFile } from "../files/bad-file.ts";
import { readBytes } from "../files/read-bytes.ts";
import { parseDataFile } from "../files/read-data-file.ts";
import { decodeText, MAX_TEXT_BYTES } from "../files/read-text-file.ts";
import { editSuiteText, hasComments } from "./edit-suite-text.ts";
import { parseSuiteFile } from "./read-suite-file.ts";
import { replaceSuite } from "./replace-suite.ts";
import { serializeSuiteFile } from "./serialize-suite-file.ts";
import { suiteAdditions } from "./suite-additions.ts";

export interface SaveOptions {
  append?: boolean;
  /** Replaces whatever is there; or, with `append`, lets the file's side hold in each clash. */
  force?: boolean;
}

export interface SavedSuite {
  /** As the file now holds it. */
  suite: SuiteFile;
  /** How many of its cases were not kept from before. */
  added: number;
  /** Those that `force` settled for the file. */
  clashes: string[];
  /** In words: what changed in the file besides its new cases. */
  changes: string[];
}

/** Without `text`, the file stays as it is. */
type Draft = SavedSuite & { text?: string };

interface Existing {
  suite: SuiteFile;
  text: string;
}

const MOST_REASONS = 10;
const patience = {
  stale: 60_000,
  retries: { retries: 400, minTimeout: 20, maxTimeout: 250 },
};

/** Writes all or nothing, and loses nothing of what is there unless forced. Throws `BadFile`. */
export async function saveSuiteFile(path: string, job: SuiteFile, options: SaveOptions): Promise<SavedSuite> {
  try {
    const found = await stat(path).catch(() => undefined);
    if (found && !found.isFile()) {
      // Such as /dev/stdout, which has nothing to lose and cannot be renamed.
      await writeFile(path, serializeSuiteFile(job, path));
      return { suite: job, added: job.cases.length, clashes: [], changes: [] };
    }
    await mkdir(dirname(path), { recursive: true });
    // Makes the file that a link points to, and fails on one that is read-only, which a rename would replace.
    await appendFile(path, "");
    const target = await replaceableTarget(path);
    // Or of two appends at once, the later would drop the earlier's cases.
    await using _turn = target ? { [Symbol.asyncDispose]: await lock(target, patience) } : undefined;
    const { text, ...saved } = await draft(path, job, options);
    if (text !== undefined) await (target ? writeFileAtomic(target, text) : writeFile(path, text));
    return saved;
  } catch (error) {
    throw error instanceof BadFile ? error : new BadFile(`Cannot write ${path}: ${errorMessage(error)}`);
  }
}

/** The file behind any links, if its folder takes a lock and a temporary file beside it. */
async function replaceableTarget(path: string): Promise<string | undefined> {
  try {
    const target = await realpath(path);
    await access(dirname(target), constants.W_OK);
    return target;
  } catch {
    return undefined;
  }
}

async function draft(path: string, job: SuiteFile, { append, force }: SaveOptions): Promise<Draft> {
  const existing = force && !append ? undefined : await readExisting(path, append);
  if (!existing)
    return {
      suite: job,
      added: job.cases.length,
      clashes: [],
      changes: [],
      text: serializeSuiteFile(job, path),
    };
  const result = append ? appended(path, existing, job, force) : replaced(path, existing, job);
  return { ...result, added: result.suite.cases.length - existing.suite.cases.length };
}

/** Nothing, for a blank file. */
async function readExisting(path: string, append = false): Promise<Existing | undefined> {
  try {
    const bytes = await readBytes(path, MAX_TEXT_BYTES);
    const text = decodeText(bytes, path);
    return text.trim() ? { text, suite: parseSuiteFile(parseDataFile(bytes, path)) } : undefined;
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    const remedy = `Mend it, save to another file, or replace it with --force${append ? " and no --append" : ""}.`;
    throw new BadFile(`${error.message}\nNothing was saved. ${remedy}`);
  }
}

function replaced(path: string, existing: Existing, job: SuiteFile): Omit<Draft, "added"> {
  const { suite, losses, changes } = replaceSuite(existing.suite, job);
  if (hasComments(existing.text, path)) losses.push("it has comments");
  if (losses.length === 0) return { suite, clashes: [], changes, text: serializeSuiteFile(suite, path) };
  throw refusal(
    `${path} holds what saving over it would lose`,
    losses,
    "Add to it with --append, or replace it with --force.",
  );
}

function appended(path: string, existing: Existing, job: SuiteFile, force = false): Omit<Draft, "added"> {
  const { additions, clashes, changes } = suiteAdditions(existing.suite, job);
  if (clashes.length > 0 && !force)
    throw refusal(
      `${path} and the job do not agree`,
      clashes,
      "Save to another file, or use --append --force to add the cases under the file's own settings and tasks.",
    );
  if (additions.length === 0) return { suite: existing.suite, clashes, changes };
  const text = editSuiteText(existing.text, path, additions);
  return { text, clashes, changes, suite: parseSuiteFile(parseDataFile(Buffer.from(text), path)) };
}

function refusal(summary: string, reasons: string[], remedy: string): BadFile {
  const rest = reasons.length - MOST_REASONS;
  const lines = [...reasons.slice(0, MOST_REASONS), ...(rest > 0 ? [`and ${rest} more`] : [])];
  return new BadFile(`${summary}:\n  ${lines.join("\n  ")}\nNothing was saved. ${remedy}`);
}
