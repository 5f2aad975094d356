import { isUtf8 } from "node:buffer";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestError } from "@mishap/guest/client/guest-errors";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Change } from "@mishap/schemas/episodes/change";
import type { SetupStep } from "@mishap/schemas/tasks/setup-step";
import type { Documents } from "@mishap/schemas/tasks/task-state";
import { findOpenFiles } from "./find-open-files.ts";

const MAX_DOCUMENTS = 40;
const MAX_OPEN = 5;
const OPEN_CHARACTERS = 8000;
const CHARACTERS = 60_000;
const MAX_TEXT_BYTES = 2 ** 20;

interface Sources {
  /** What the setup changed. The confined reader has already turned databases and documents into text. */
  changes: readonly Change[];
  files: readonly string[];
  scripts: readonly string[];
  /** The files of a lived-in home, which get only the room that the task's own leave. */
  ofHome?: ReadonlySet<string>;
  tree: string | null;
  setup: readonly SetupStep[];
}

/** The content of what is open, and then of what the setup put on the desktop. */
export async function gatherDocuments(guest: GuestClient, sources: Sources): Promise<Documents> {
  const written = sources.changes.filter(
    ({ kind, path, after, noise }) =>
      (kind === "created" || kind === "modified") &&
      after?.type === "file" &&
      !noise &&
      !path.includes("/.git/") &&
      !sources.scripts.includes(path),
  );
  const texts = new Map(written.map((change) => [change.path, textOf(change)]));
  const paths = [...new Set([...texts.keys(), ...sources.files])];
  const open = findOpenFiles(sources.tree, paths, sources.setup).slice(0, MAX_OPEN);
  // A diff may hold only the start of a text, or what the setup did to it.
  for (const path of open) texts.set(path, (await readText(guest, path)) ?? texts.get(path));

  const others = [...texts.keys()].filter((path) => texts.get(path) && !open.includes(path));
  const { own = [], home = [] } = Object.groupBy(others, (path) =>
    sources.ofHome?.has(path) ? "home" : "own",
  );
  const foremost = [...open.filter((path) => texts.get(path)), ...spread(own)].slice(0, MAX_DOCUMENTS);
  const visible = home.filter((path) => !/\/\.|\.git\//.test(path));
  const chosen = [...foremost, ...spread(visible)].slice(0, MAX_DOCUMENTS);
  let room = CHARACTERS;
  const shown = chosen.map((path, index) => {
    const isOpen = open.includes(path);
    const sharing = (index < foremost.length ? foremost : chosen).length - index;
    const share = Math.min(OPEN_CHARACTERS, isOpen ? room : room / sharing);
    const text = excerpt(texts.get(path) ?? "", share);
    room -= text.length;
    return { path, text, isOpen };
  });
  return { shown, leftOut: written.filter(({ path }) => !chosen.includes(path)).length };
}

/** A new file's diff holds it whole. Of a file that was there before, the diff is what the setup did to it. */
function textOf({ kind, diff }: Change): string | undefined {
  if (kind === "modified") return diff;
  return diff?.replace(/^--- .*\n\+\+\+ .*\n/, "").replace(/^(@@ -\d.*|\\ No newline.*)\n?|^\+/gm, "");
}

/** The first of each folder, then the second of each, so that one long folder cannot take all the room. */
function spread(paths: string[]): string[] {
  const folders = Map.groupBy(paths, (path) => path.slice(0, path.lastIndexOf("/")));
  const placed = [...folders.values()].flatMap((own) => own.map((path, place) => ({ path, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ path }) => path);
}

/** Undefined unless the file is plain text: nothing else is opened outside the confined reader. */
async function readText(guest: GuestClient, path: string): Promise<string | undefined> {
  try {
    const bytes = await guest.readFile(path, { maxBytes: MAX_TEXT_BYTES });
    const text = bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
    // A PDF may be written in plain letters.
    return text?.startsWith("%PDF-") ? undefined : text;
  } catch (error) {
    if (error instanceof GuestError) return undefined;
    throw error;
  }
}
