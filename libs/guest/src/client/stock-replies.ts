import { z } from "zod";

export const CommandResult = z.object({ output: z.string(), error: z.string(), returncode: z.int() });
export type CommandResult = z.infer<typeof CommandResult>;

export const Size = z.object({ width: z.int(), height: z.int() });
export type Size = z.infer<typeof Size>;

export type DirectoryTree =
  | { type: "directory"; name: string; children: DirectoryTree[] }
  | { type: "file"; name: string }
  | { error: string };

export const DirectoryTree: z.ZodType<DirectoryTree> = z.lazy(() =>
  z.union([
    z.object({ type: z.literal("file"), name: z.string() }),
    z.object({ type: z.literal("directory"), name: z.string(), children: z.array(DirectoryTree) }),
    z.object({ error: z.string() }),
  ]),
);

/** Why a command failed, in short: a traceback ends with its cause. */
export function lastLine({ error, returncode }: CommandResult): string {
  return error.trim().split("\n").at(-1)?.slice(0, 1000) || `It ended with code ${returncode}`;
}
