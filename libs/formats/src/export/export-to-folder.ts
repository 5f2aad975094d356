import { existsSync } from "node:fs";
import { lstat, mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BadFile } from "../files/bad-file.ts";
import type { Exporter, JobArchive } from "./exporter.ts";
import { fileName } from "./path-names.ts";

const mostShown = 5;

/**
 * Adds an export to a folder, and gives the number of its files. They are written aside first, so that
 * a failure, or a different file in the way, leaves the folder as it was.
 */
export async function exportToFolder(exporter: Exporter, archive: JobArchive, out: string): Promise<number> {
  const staging = await mkdir(out, { recursive: true })
    .then(() => mkdtemp(join(out, ".mishap-export-")))
    .catch(({ message }: Error) => {
      throw new BadFile(`${out}: cannot be used as a folder (${message})`);
    });
  try {
    const paths: string[] = [];
    await exporter(archive, {
      async write(parts, content) {
        const path = join(...parts.map(fileName));
        await mkdir(dirname(join(staging, path)), { recursive: true });
        await writeFile(join(staging, path), content, { flag: "wx" });
        paths.push(path);
      },
    });
    await refuseToOverwrite(paths, staging, out);
    for (const path of paths.filter((each) => !existsSync(join(out, each)))) {
      await mkdir(dirname(join(out, path)), { recursive: true });
      await rename(join(staging, path), join(out, path));
    }
    return paths.length;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function refuseToOverwrite(paths: string[], staging: string, out: string): Promise<void> {
  const inTheWay: string[] = [];
  for (const path of paths)
    if (!(await isFreeOrSame(join(out, path), join(staging, path)))) inTheWay.push(path);
  if (inTheWay.length === 0) return;
  const more = inTheWay.length > mostShown ? [`and ${inTheWay.length - mostShown} more`] : [];
  const list = [...inTheWay.slice(0, mostShown), ...more].join("\n  ");
  throw new BadFile(
    `${out}: nothing was written, as these would be overwritten. Choose another folder.\n  ${list}`,
  );
}

async function isFreeOrSame(target: string, staged: string): Promise<boolean> {
  try {
    return (await lstat(target)).isFile() && (await readFile(target)).equals(await readFile(staged));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT";
  }
}
