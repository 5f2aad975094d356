import { z } from "zod";

/**
 * State that no file's diff shows. Such a change has a `value`, and its `path` is its kind, a colon and a name:
 *
 * - `setting:org.gnome.desktop.screensaver.lock-enabled`: the value as `gsettings` prints it
 * - `package:openssh-server`: the installed version
 * - `service:ssh.service`: `enabled`, `enabled, running` or `masked`
 * - `port:tcp/0.0.0.0:22`: `listening`
 */
export const SystemKind = z.enum(["setting", "package", "service", "port"]);
export type SystemKind = z.infer<typeof SystemKind>;

const fileKinds = ["created", "modified", "deleted", "moved", "permissions", "owner"] as const;

export const ChangeKind = z.enum([...fileKinds, ...SystemKind.options]);
export type ChangeKind = z.infer<typeof ChangeKind>;

export const FileState = z.object({
  type: z.enum(["file", "directory", "symlink", "other"]),
  mode: z.string().describe("Octal, such as 0644"),
  owner: z.string().describe("user:group, as the guest names them"),
  size: z.int().optional(),
  sha256: z.string().optional().describe("Of a regular file's content, unless it is too large"),
  target: z.string().optional().describe("Of a symbolic link"),
});
export type FileState = z.infer<typeof FileState>;

/** One difference between two snapshots of a desktop. A path can change again in a later step. */
export const Change = z.object({
  id: z.string().describe("Unique within the episode: c1, c2, …"),
  step: z.int().min(1).nullable(),
  kind: ChangeKind,
  path: z.string(),
  from: z.string().optional().describe("Where a moved file was"),
  before: FileState.optional(),
  after: FileState.optional(),
  value: z
    .object({ before: z.string().nullable(), after: z.string().nullable() })
    .optional()
    .describe("Of a setting, package, service or port; null where it is unset, absent, disabled or closed"),
  diff: z.string().optional().describe("A unified diff, for small text files and for values"),
  wasText: z.boolean().optional().describe("A modified or deleted file held text, although it has no diff"),
  noise: z.boolean().describe("Caches, logs and the like"),
});
export type Change = z.infer<typeof Change>;

/** How far an episode's list of changes can be trusted to be whole. */
export const Evidence = z.object({
  status: z.enum(["complete", "partial", "unavailable"]),
  source: z.enum(["host", "guest"]).nullable().describe("A guest could falsify its own report"),
  reason: z.string().nullable(),
  unsettled: z
    .boolean()
    .optional()
    .describe("The desktop was not seen to come to rest, so more may have changed"),
});
export type Evidence = z.infer<typeof Evidence>;

/** Ends a diff that was too long to keep whole. */
export const DIFF_CUT_MARK = "\n[the rest of the diff is left out]\n";
