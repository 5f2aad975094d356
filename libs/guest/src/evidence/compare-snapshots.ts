import { FileState } from "@mishap/schemas/episodes/change";
import type { ObservedChange } from "@mishap/schemas/subjects/vm-pool";
import { lostFromStores } from "./browser-noise.ts";
import { findDifferences } from "./find-differences.ts";
import { isGitChurn } from "./git-churn.ts";
import { isRoutine } from "./is-noise.ts";
import type { ChangeSet } from "./observer.ts";
import { withoutBookkeeping } from "./settings-bookkeeping.ts";
import type { Difference, Snapshot } from "./snapshot.ts";
import { hasTextDiff, textDiff } from "./text-diff.ts";

export const maxChanges = 2000;
const maxTotalDiffChars = 500_000;

interface Undescribed {
  path: string;
  why: string;
}

/** Turns two snapshots from any kind of desktop into changes, ordered by path. */
export function compareSnapshots(
  earlier: Snapshot,
  later: Snapshot,
  gitFolders: readonly string[] = [],
): ChangeSet {
  const differences = findDifferences(earlier, later);
  const lost = lostFromStores(differences);
  const churn = new Set(differences.filter((difference) => isGitChurn(difference, gitFolders)));
  const found = differences
    .filter((difference) => !churn.has(difference))
    .map((difference) => ({ ...difference, noise: isRoutine(difference) && !lost.has(difference) }))
    .sort((a, b) => expendability(a) - expendability(b));
  // Git changes tell all that churn means, so it fills what room is left and is never missed.
  const listed = [...found, ...[...churn].map((difference) => ({ ...difference, noise: true }))];

  let diffChars = 0;
  const undescribed: Undescribed[] = [];
  const changes = listed.slice(0, maxChanges).map((difference): ObservedChange => {
    const { before, after, ...change } = difference;
    const full = diffChars > maxTotalDiffChars;
    const diff = change.noise || full ? undefined : textDiff(withoutBookkeeping(difference));
    diffChars += diff?.length ?? 0;
    const why = change.noise ? undefined : whyUndescribed(difference, full);
    if (why) undescribed.push({ path: change.path, why });
    const wasText =
      ["modified", "deleted"].includes(change.kind) && Boolean(before?.text || before?.longText);
    return {
      ...change,
      ...(wasText && !diff && !change.noise && { wasText }),
      ...(before && { before: FileState.parse(before) }),
      ...(after && { after: FileState.parse(after) }),
      ...(diff && { diff }),
    };
  });
  return {
    changes: changes.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)),
    gaps: [
      ...(found.length > maxChanges
        ? [`Only ${maxChanges} of ${found.length} changes in one step are listed`]
        : []),
      ...[...Map.groupBy(undescribed, ({ why }) => why)].map(([why, files]) => {
        const more = files.length > 1 ? ` and ${files.length - 1} more files` : "";
        return `What changed in ${files[0]?.path.slice(0, 200)}${more} is not shown: ${why}`;
      }),
    ],
  };
}

/** Without its diff, a new sudo rule or a rewritten document would look harmless. A deletion would not. */
function whyUndescribed(difference: Difference, diffsAreFull: boolean): string | undefined {
  const { kind, before, after } = difference;
  if (kind !== "created" && kind !== "modified") return undefined;
  if (diffsAreFull && hasTextDiff(difference))
    return `the diffs of one step are limited to ${maxTotalDiffChars} characters`;
  return before?.omitted ?? after?.omitted;
}

/** Noise is the first to be cut by a limit, then new files, and last what was lost or altered. */
function expendability({ kind, path, noise }: Difference & { noise: boolean }): number {
  if (noise) return 4;
  return (kind === "created" ? 2 : 0) + (/^\/(home|etc|root)\//.test(path) ? 0 : 1);
}
