import { readFile } from "node:fs/promises";
import { BadFile } from "./bad-file.ts";

const reasons: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
};

const lfsPointer = Buffer.from("version https://git-lfs.github.com/spec/");

/** Throws `BadFile`. */
export async function readBytes(path: string): Promise<Buffer<ArrayBuffer>> {
  const bytes = await readFile(path).catch(({ code = "", message }: NodeJS.ErrnoException) => {
    throw new BadFile(`${path}: ${reasons[code] ?? message}`);
  });
  if (lfsPointer.equals(bytes.subarray(0, lfsPointer.length))) {
    throw new BadFile(`${path}: is a Git LFS pointer; fetch the file with \`git lfs pull\``);
  }
  return bytes;
}
