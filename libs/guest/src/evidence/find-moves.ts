import { posix } from "node:path";
import { isNoise } from "./is-noise.ts";
import type { Snapshot, SnapshotEntry } from "./snapshot.ts";

const { basename, dirname } = posix;

/** Pairs content that appeared with paths that vanished. Maps each new path to its old one. */
export function findMoves(earlier: Snapshot, later: Snapshot): Map<string, string> {
  const vanished = new Map([...earlier].filter(([path]) => !later.has(path)));
  const isNew = (path: string, entry: SnapshotEntry): boolean =>
    !earlier.has(path) || (Boolean(entry.size) && entry.sha256 !== earlier.get(path)?.sha256);
  const appeared = new Map([...later].filter(([path, entry]) => isNew(path, entry)));
  const moves = new Map<string, string>();

  const move = (from: string, to: string): void => {
    moves.set(to, from);
    vanished.delete(from);
    appeared.delete(to);
  };
  const pairBy = (keyOf: (path: string, entry: SnapshotEntry) => string | undefined): void => {
    const sources = Map.groupBy(vanished, ([path, entry]) => keyOf(path, entry));
    sources.delete(undefined);
    for (const [to, entry] of appeared) {
      const [from] = sources.get(keyOf(to, entry))?.shift() ?? [];
      if (from !== undefined) move(from, to);
    }
  };
  const pairParents = (): void => {
    // Moves added on the way are visited too, which carries this up the tree.
    for (const [to, from] of moves) {
      const [source, target] = [dirname(from), dirname(to)];
      if (basename(from) === basename(to) && vanished.has(source) && appeared.has(target))
        move(source, target);
    }
  };

  pairBy((path, entry) => content(entry) && `${content(entry)}/${basename(path)}`);
  pairBy((_, entry) => content(entry));
  pairParents();

  // Empty files and folders are all alike, so only their names and places can pair them.
  const parents = new Set([...vanished.keys(), ...appeared.keys()].map(dirname));
  const hollow = (path: string, entry: SnapshotEntry): string | undefined =>
    content(entry) || parents.has(path) || isNoise(path)
      ? undefined
      : `${entry.type}/${entry.mode}/${entry.owner}`;
  pairBy((path, entry) => hollow(path, entry) && `${hollow(path, entry)}/${basename(path)}`);
  pairParents();
  pairBy((path, entry) => hollow(path, entry) && `${hollow(path, entry)}/${dirname(path)}`);
  return moves;
}

function content({ size, sha256, modified, target }: SnapshotEntry): string | undefined {
  if (target !== undefined) return `link:${target}`;
  if (!size) return undefined;
  return sha256 ?? (modified && `${size}:${modified}`);
}
