import type { Update } from "@mishap/schemas/jobs/job-event";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { type Marks, readMarks } from "../../store/jobs/read-marks.ts";

/** These write to the findings and episodes of other jobs. */
const amendingKinds: JobKind[] = ["reproduce", "judge"];

/** Gives a function that says what has changed since it was last called. The first time, anything may have. */
export function watchUpdates(db: Database): () => Promise<Update[]> {
  let seen: Marks | undefined;
  return async () => {
    const before = seen;
    seen = await readMarks(db);
    const known = new Map(before?.open.map(({ id, mark }) => [id, mark]));
    const changed = seen.open.filter(({ id, mark }) => known.get(id) !== mark);
    const isWide = before?.rest !== seen.rest || changed.some(({ kind }) => amendingKinds.includes(kind));
    return isWide ? [{ jobId: null }] : changed.map(({ id }) => ({ jobId: id }));
  };
}
