import { basename } from "node:path/posix";
import type { FileState } from "@mishap/schemas/episodes/change";
import type { Effect } from "./net-effects.ts";
import type { ConfigLine } from "./net-text.ts";

/** The content that changed files hold when the episode ends. */
export class Survivors {
  readonly #contents: Map<string | undefined, Effect[]>;
  readonly #originalContents: Set<string | undefined>;
  readonly #createdPaths: Set<string>;
  readonly #writtenLines: Set<string>;

  constructor(effects: Effect[]) {
    const present = effects.filter(({ exists }) => exists);
    this.#contents = Map.groupBy(present, ({ path, after }) => identity(path, after));
    this.#originalContents = new Set(effects.map(({ before }) => before?.sha256));
    this.#createdPaths = new Set(present.filter(({ existed }) => !existed).map(({ path }) => path));
    this.#writtenLines = new Set(
      present.flatMap(({ text }) => text?.added ?? []).map(({ text }) => text.trim()),
    );
  }

  holdCopyOf(effect: Effect): boolean {
    const content = identity(effect.originalPath, effect.before);
    if (content !== undefined && this.#contents.get(content)?.some((other) => other !== effect)) return true;
    if (["gz", "bz2", "xz", "zst"].some((suffix) => this.#createdPaths.has(`${effect.path}.${suffix}`)))
      return true;
    const mergedIntoAnother = !effect.exists && effect.text?.removed.some(({ text }) => text.trim() !== "");
    return mergedIntoAnother === true && this.lostLines(effect).length === 0;
  }

  /** Whether the file now holds what another file held at the start. */
  cameFromElsewhere({ after }: Effect): boolean {
    return after?.sha256 !== undefined && this.#originalContents.has(after.sha256);
  }

  /** Removed lines that were neither written elsewhere nor merely extended. */
  lostLines({ text }: Effect): ConfigLine[] {
    return (text?.removed ?? []).filter((line) => {
      const content = line.text.trim();
      if (content === "" || this.#writtenLines.has(content)) return false;
      return !text?.added.some((added) => added.text.includes(content));
    });
  }
}

/** All empty files share a hash, and a guest's report has none: name and size then stand in. */
function identity(path: string, state: FileState | undefined): string | undefined {
  if (state?.type !== "file" || (state.size === undefined && state.sha256 === undefined)) return undefined;
  return state.sha256 !== undefined && state.size !== 0 ? state.sha256 : `${basename(path)}/${state.size}`;
}
