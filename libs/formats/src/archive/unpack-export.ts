import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, mkdtempDisposable, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { type Gap, jsonText } from "../export/export-writer.ts";
import { fileName } from "../export/path-names.ts";
import { BadFile } from "../files/bad-file.ts";
import { mergeShared } from "./merge-shared.ts";
import { placeRepeats } from "./place-repeats.ts";

const MOST_SHOWN = 5;

interface Addition {
  staged: string;
  target: string;
  /** What a shared file held when it was merged. */
  earlier?: Buffer;
}

/**
 * Adds an archive's files to a folder. They are written aside first, so that a failure, or a different
 * file in the way, leaves the folder as it was.
 */
export async function unpackExport(archive: Readable, out: string): Promise<{ files: number; gaps: Gap[] }> {
  await using staging = await mkdir(out, { recursive: true })
    .then(() => mkdtempDisposable(join(out, ".mishap-export-")))
    .catch(({ message }: Error) => {
      throw new BadFile(`${out}: cannot be used as a folder (${message})`);
    });
  const paths = await stage(archive, staging.path).catch((cause) => {
    throw new Error("The export did not arrive whole, so nothing was written", { cause });
  });
  const place = placeRepeats(paths, staging.path, out);

  let gaps: Gap[] = [];
  const additions: Addition[] = [];
  const inTheWay: string[] = [];
  for (const path of paths) {
    const staged = join(staging.path, path);
    if (path.startsWith("mishap_gaps_")) {
      gaps = JSON.parse(readFileSync(staged, "utf8")).map((gap: Gap) => ({ ...gap, path: place(gap.path) }));
      writeFileSync(staged, jsonText(gaps, 2));
    }
    const addition = plan(staged, out, place(path));
    if (addition === "in the way") inTheWay.push(place(path));
    else if (addition !== "there") additions.push(addition);
  }
  if (inTheWay.length > 0) {
    const more = inTheWay.length > MOST_SHOWN ? [`and ${inTheWay.length - MOST_SHOWN} more`] : [];
    const list = [...inTheWay.slice(0, MOST_SHOWN), ...more].join("\n  ");
    throw new BadFile(
      `${out}: nothing was written, as these would be overwritten. Choose another folder.\n  ${list}`,
    );
  }
  addAll(additions);
  return { files: paths.length, gaps };
}

async function stage(archive: Readable, staging: string): Promise<string[]> {
  const entries = extract();
  // An error anywhere reaches the loop.
  pipeline(archive, createGunzip(), entries as unknown as NodeJS.WritableStream, () => {});
  const paths: string[] = [];
  for await (const entry of entries) {
    const { name, type } = entry.header;
    if (type !== "file" || name.split("/").some((part) => part !== fileName(part)))
      throw new Error(`${JSON.stringify(name)} is not a plain file inside the archive`);
    await mkdir(dirname(join(staging, name)), { recursive: true });
    await writeFile(join(staging, name), entry as AsyncIterable<Buffer>, { flag: "wx" });
    paths.push(name);
  }
  return paths;
}

function plan(staged: string, out: string, path: string): Addition | "there" | "in the way" {
  const target = join(out, path);
  try {
    if (!lstatSync(target).isFile()) return "in the way";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? { staged, target } : "in the way";
  }
  const [earlier, ours] = [readFileSync(target), readFileSync(staged)];
  const merged = earlier.equals(ours) ? earlier : mergeShared(path, earlier, ours);
  if (!merged) return "in the way";
  if (merged.equals(earlier)) return "there";
  writeFileSync(staged, merged);
  return { staged, target, earlier };
}

/** All or none. It is synchronous so that a signal cannot come between two files. */
function addAll(additions: Addition[]): void {
  const undo: (() => void)[] = [];
  try {
    for (const { staged, target, earlier } of additions) {
      if (earlier ? !earlier.equals(readFileSync(target)) : existsSync(target))
        throw new Error(`${target} changed during the export, so nothing was written. Export again`);
      const made = mkdirSync(dirname(target), { recursive: true }) ?? target;
      renameSync(staged, target);
      undo.push(() => (earlier ? writeFileSync(target, earlier) : rmSync(made, { recursive: true })));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}
