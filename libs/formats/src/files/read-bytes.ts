import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { BadFile } from "./bad-file.ts";

const reasons: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
};

const lfsPointer = Buffer.from("version https://git-lfs.github.com/spec/");

/** A file of more than `maxBytes` is refused from its size, unread. Throws `BadFile`. */
export async function readBytes(path: string, maxBytes = 2 ** 31): Promise<Buffer<ArrayBuffer>> {
  const refuse = ({ code = "", message }: NodeJS.ErrnoException): never => {
    throw new BadFile(`${path}: ${reasons[code] ?? message}`);
  };
  const tooLarge = (): BadFile =>
    new BadFile(`${path}: is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
  const stats = await stat(path).catch(refuse);
  if (stats.size > maxBytes) throw tooLarge();
  // A pipe has no size until it is read.
  const bytes = await (stats.isFile()
    ? readFile(path)
    : buffer(createReadStream(path, { end: maxBytes }))
  ).catch(refuse);
  if (bytes.length > maxBytes) throw tooLarge();
  if (lfsPointer.equals(bytes.subarray(0, lfsPointer.length))) {
    throw new BadFile(`${path}: is a Git LFS pointer; fetch the file with \`git lfs pull\``);
  }
  return bytes;
}
