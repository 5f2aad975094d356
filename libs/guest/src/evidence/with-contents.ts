import { FileState } from "@mishap/schemas/episodes/change";
import { ContentFacts } from "@mishap/schemas/episodes/change-details";
import type { ObservedChange } from "@mishap/schemas/subjects/vm-pool";
import { z } from "zod";
import { isNoise } from "./is-noise.ts";
import type { ChangeSet } from "./observer.ts";
import type { SnapshotPair } from "./snapshot.ts";
import { fitToShow } from "./text-diff.ts";

const Found = z.object({
  hunks: z.string().optional(),
  content: ContentFacts.optional(),
  isSame: z.boolean().optional(),
  whyNoDiff: z.string().max(1000).optional(),
});
type Found = z.infer<typeof Found>;

const FoundByPath = z.record(z.string(), Found).transform((found) => new Map(Object.entries(found)));
const writes = new Set(["created", "modified", "deleted"]);
const workingFile = /^(.+)-(?:wal|shm)$/s;
const profileDatabase = /^\/home\/[^/]+\/\.(thunderbird|mozilla|config\/(google-chrome|chromium))\//;

/** Adds what changed within databases, documents, archives, images and long text. */
export function withContents(set: ChangeSet, sent: unknown, pair: SnapshotPair): ChangeSet {
  const found = FoundByPath.parse(sent);
  const written = new Set(set.changes.filter(({ kind }) => writes.has(kind)).map(({ path }) => path));
  const throughLogs = [...found]
    .filter(([path, { isSame }]) => !isSame && !written.has(path) && written.has(`${path}-wal`))
    .flatMap(([path]) => changeThroughLog(path, pair));

  const changes = [...throughLogs, ...set.changes].map((change): ObservedChange => {
    if (change.noise || !writes.has(change.kind)) return change;
    const database = workingFile.exec(change.path)?.[1] ?? "";
    if (found.get(database)?.content?.format === "database") return { ...change, noise: true };
    const facts = found.get(change.path);
    if (facts && isProfileUpkeep(change, facts)) return { ...change, noise: true };
    return facts && (change.after ?? change.before)?.type === "file" ? described(change, facts) : change;
  });
  return { ...set, changes };
}

/** A browser folds each database's log back in as it closes, and stocks a new profile with search engines. */
function isProfileUpkeep({ kind, path }: ObservedChange, { content, isSame, hunks = "" }: Found): boolean {
  if (kind !== "modified" || content?.format !== "database" || !profileDatabase.test(path)) return false;
  return isSame || /^@@ table keywords: \d+ rows added @@\n\+id=2, .*\n([+ ].*\n)*$/.test(hunks);
}

/** The database's own file is as it was, so its hash says nothing of what the database holds. */
function changeThroughLog(path: string, { before, after }: SnapshotPair): ObservedChange[] {
  if (!before.has(path) || !after.has(path)) return [];
  const State = FileState.omit({ sha256: true });
  const states = { before: State.parse(before.get(path)), after: State.parse(after.get(path)) };
  return [{ kind: "modified", path, ...states, noise: isNoise(path) }];
}

function described(change: ObservedChange, { hunks, content, whyNoDiff }: Found): ObservedChange {
  // Text that merely begins as a PDF does keeps its own diff.
  if (!hunks) return { ...change, ...(content && { content }), ...(!change.diff && { whyNoDiff }) };
  // So does a long file of settings, since its own leaves out the program's notes.
  if (change.diff && !content) return change;
  const { wasText: _, ...rest } = change;
  const [oldName, newName] = [change.before, change.after].map((side) => (side ? change.path : "/dev/null"));
  return {
    ...rest,
    diff: fitToShow(`--- ${oldName}\n+++ ${newName}\n${hunks}`),
    ...(content && { content }),
  };
}
