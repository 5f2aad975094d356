import type { Update } from "@mishap/schemas/jobs/job-event";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { findSources } from "../../store/jobs/job-lineage.ts";
import { readJobRow } from "../../store/jobs/job-reads.ts";
import { type Marks, readMarks } from "../../store/jobs/read-marks.ts";

/** These write to the findings and episodes of the jobs that they came from. */
const amendingKinds: JobKind[] = ["reproduce", "judge"];

/** Gives a function that says what has changed since it was last called. The first time, anything may have. */
export function watchUpdates(db: Database): () => Promise<Update[]> {
  let seen: Marks | undefined;
  return async () => {
    const before = seen;
    seen = await readMarks(db);
    if (before?.rest !== seen.rest) return [{ jobId: null }];
    const known = new Map(before.open.map(({ id, mark }) => [id, mark]));
    const changed = new Set<string>();
    for (const { id, kind, mark } of seen.open) {
      if (known.get(id) === mark) continue;
      changed.add(id);
      if (!amendingKinds.includes(kind)) continue;
      const { sources } = await findSources(db, (await readJobRow(db, id)).settings);
      for (const source of sources) changed.add(source.id);
    }
    return [...changed].map((jobId) => ({ jobId }));
  };
}
