import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A path that a file in `folder` gives. It may start with `~`, or have the separators of Windows. */
export function writtenPath(written: string, folder: string): string {
  const from = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  if (existsSync(from(written))) return from(written);
  return from(written.replaceAll("\\", "/").replace(/^~(?=\/)/, () => homedir()));
}
