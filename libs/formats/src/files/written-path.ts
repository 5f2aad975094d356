import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A path that a file in `folder` gives. It may start with `~`, or have the separators of Windows. */
export function writtenPath(written: string, folder: string): string {
  const [literal, meant] = readingsOfPath(written, folder);
  return existsSync(literal) ? literal : meant;
}

/** What `writtenPath` chooses between, found without a look at the disk. */
export function readingsOfPath(written: string, folder: string): [literal: string, meant: string] {
  const from = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  return [from(written), from(written.replaceAll("\\", "/").replace(/^~(?=\/)/, () => homedir()))];
}
