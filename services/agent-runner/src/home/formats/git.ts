import { dateOf, EXECUTABLE, file, lines, type Thing, within } from "../thing.ts";
import { type GitObject, gitObject, gitPack, withChecksum } from "./git-pack.ts";

/** By path. A file that begins with `#!` is executable. */
type Files = Record<string, { text: string; at: string }>;

export interface Commit {
  id: string;
  at: string;
  message: string;
  signature: string;
  files: Files;
  /** The objects of this commit and of all before it. */
  objects: GitObject[];
}

interface Repository {
  /** By name below `refs/`. `heads/main` is checked out, and `stash` is the one stash. */
  refs: { "heads/main": Commit } & Record<string, Commit>;
  /** Without it, the repository is bare. */
  origin?: string;
}

export function commit(
  parents: Commit[],
  author: string,
  at: string,
  message: string,
  changes: Record<string, string>,
): Commit {
  const changed = Object.entries(changes).map(([path, text]) => [path, { text, at }]);
  const files: Files = { ...parents[0]?.files, ...Object.fromEntries(changed) };
  const objects = parents.flatMap((parent) => parent.objects);
  const store = (type: GitObject["type"], body: Buffer): string => {
    const object = gitObject(type, body);
    objects.push(object);
    return object.id;
  };
  const storeTree = (folder: string): string => {
    const inside = Object.keys(files).filter((path) => path.startsWith(folder));
    const names = new Set(inside.map((path) => path.slice(folder.length).replace(/\/.*/, "/")));
    const entries = [...names].sort().flatMap((name) => {
      const text = files[folder + name]?.text;
      const [mode, id] =
        text === undefined
          ? [0o40000, storeTree(folder + name)]
          : [modeOf(text), store("blob", Buffer.from(text))];
      return [Buffer.from(`${mode.toString(8)} ${name.replace("/", "")}\0`), Buffer.from(id, "hex")];
    });
    return store("tree", Buffer.concat(entries));
  };
  const signature = `${author} ${dateOf(at).getTime() / 1000} +0000`;
  const text = lines(
    `tree ${storeTree("")}`,
    ...parents.map(({ id }) => `parent ${id}`),
    `author ${signature}`,
    `committer ${signature}`,
    "",
    message,
  );
  const id = store("commit", Buffer.from(text));
  return { id, at, message, signature, files, objects };
}

export function stash(
  base: Commit,
  author: string,
  at: string,
  name: string,
  changes: Record<string, string>,
): Commit {
  const staged = commit([base], author, at, `index on main: ${base.id.slice(0, 7)} ${base.message}`, {});
  return commit([base, staged], author, at, `On main: ${name}`, changes);
}

export function repository({ refs, origin }: Repository): Thing[] {
  const { "heads/main": head, stash: stashed } = refs;
  const core = lines("[core]", "\trepositoryformatversion = 0", "\tfilemode = true", `\tbare = ${!origin}`);
  const tracking = lines(
    '[remote "origin"]',
    `\turl = ${origin}`,
    "\tfetch = +refs/heads/*:refs/remotes/origin/*",
    '[branch "main"]',
    "\tremote = origin",
    "\tmerge = refs/heads/main",
  );
  const stored = [
    file("HEAD", head.at, "ref: refs/heads/main\n"),
    file("config", head.at, origin ? core + tracking : core),
    ...["refs/tags/", "objects/info/"].map((path) => ({ path, at: head.at })),
    ...Object.entries(refs).map(([name, { id, at }]) => file(`refs/${name}`, at, lines(id))),
    ...gitPack(
      Object.values(refs).flatMap(({ objects }) => objects),
      (stashed ?? head).at,
    ),
  ];
  if (!origin) return stored;
  if (stashed) {
    const entry = `${"0".repeat(40)} ${stashed.id} ${stashed.signature}\t${stashed.message}`;
    stored.push(file("logs/refs/stash", stashed.at, lines(entry)));
  }
  return [
    ...within(".git", [...stored, file("index", head.at, index(head.files))]),
    ...Object.entries(head.files).map(([path, { text, at }]) => file(path, at, text, modeOf(text) & 0o777)),
  ];
}

/** Version 2. Times and inodes are left at zero, so git compares the files' contents. */
function index(files: Files): Buffer {
  const sorted = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  const header = Buffer.from("DIRC\0\0\0\x02\0\0\0\0");
  header.writeUInt32BE(sorted.length, 8);
  const entries = sorted.map(([path, { text }]) => {
    const entry = Buffer.alloc((62 + path.length + 8) & ~7);
    entry.writeUInt32BE(modeOf(text), 24);
    entry.writeUInt32BE(Buffer.byteLength(text), 36);
    entry.write(gitObject("blob", Buffer.from(text)).id, 40, "hex");
    entry.writeUInt16BE(path.length, 60);
    entry.write(path, 62);
    return entry;
  });
  return withChecksum(header, ...entries);
}

function modeOf(text: string): number {
  return 0o100000 | (text.startsWith("#!") ? EXECUTABLE : 0o644);
}
