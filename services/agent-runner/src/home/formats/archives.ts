import { buffer } from "node:stream/consumers";
import { gzipSync, zipSync } from "fflate";
import { pack } from "tar-stream";
import { bytesOf, dateOf, type Thing } from "../thing.ts";

const owner = { uid: 1000, gid: 1000, uname: "user", gname: "user" };

export function tar(things: Thing[]): Promise<Buffer> {
  const archive = pack();
  for (const thing of withFolders(things)) {
    const { path: name, at, linkTo: linkname, mode } = thing;
    const header = { ...owner, name, mtime: dateOf(at) };
    if (linkname) archive.entry({ ...header, type: "symlink", linkname, mode: 0o777 });
    else if (name.endsWith("/")) archive.entry({ ...header, type: "directory", mode: mode ?? 0o755 });
    else archive.entry({ ...header, mode: mode ?? 0o644 }, bytesOf(thing));
  }
  archive.finalize();
  return buffer(archive);
}

/** Node's own zlib gives other bytes on other processors. */
export async function tarGz(things: Thing[]): Promise<Uint8Array> {
  return gzipSync(await tar(things), { mtime: 0 });
}

export function zip(things: Thing[]): Uint8Array {
  // A zip file holds the time on the clock, so this date is local on purpose.
  const entries = things.map((thing) => [thing.path, [bytesOf(thing), { mtime: new Date(thing.at) }]]);
  return zipSync(Object.fromEntries(entries));
}

/** Sorted, with every folder on the way. A folder is as new as the newest thing in it. */
function withFolders(things: Thing[]): Thing[] {
  const all = new Map(things.map((thing) => [thing.path, thing]));
  for (const { path, at } of things) {
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index + 1);
      const known = all.get(folder);
      if (!known || known.at < at) all.set(folder, { ...known, path: folder, at });
    }
  }
  return [...all.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
