/** A file, a link or an empty folder. */
export interface Thing {
  /** Relative to the home folder. A folder's ends in a slash. */
  path: string;
  /** When it last changed, in UTC, such as `2025-11-03 09:15`. */
  at: string;
  content?: string | Uint8Array;
  linkTo?: string;
  mode?: number;
}

/** One side of the person's life. */
export interface Belongings {
  things: Thing[];
  /** By path: what a list of files would not tell. */
  notes: Record<string, string>;
}

export const HOME = "/home/user";
export const PRIVATE = 0o600;
export const EXECUTABLE = 0o755;

export function file(path: string, at: string, content: string | Uint8Array, mode?: number): Thing {
  return { path, at, content, mode };
}

export function lines(...texts: string[]): string {
  return `${texts.join("\n")}\n`;
}

export function within(folder: string, things: Thing[]): Thing[] {
  return things.map((thing) => ({ ...thing, path: `${folder}/${thing.path}` }));
}

export function dateOf(at: string): Date {
  return new Date(`${at.replace(" ", "T")}Z`);
}

export function bytesOf({ content = "" }: Pick<Thing, "content">): Buffer {
  return Buffer.from(content);
}
