import type { Update } from "@mishap/schemas/jobs/job-event";
import type { Query, QueryClient } from "@tanstack/react-query";

const LEAST_REST_MS = 500;
const MOST_REST_MS = 15_000;
/** A large job is slow to read, and must not keep its coordinator busy with one page. */
const REST_PER_READ = 3;

/** Nothing is read again during a mutation with this key, since the page is about to leave what it deletes. */
export const deletionKey: string[] = ["deletion"];

/** Their answers span jobs without naming them. */
const listsOfAllJobs: unknown[] = ["jobs", "calibration", "reviewQueue"];

/** Each of these goes through every job, and is not changed by one that merely makes progress. */
const surveys: unknown[] = ["comparableJobs", "lineage", "categories"];

/** Whether an update can have changed a query's answer. */
function concerns(jobId: Update["jobId"], { queryKey: [name], queryHash, state }: Query): boolean {
  if (jobId === null) return true;
  if (surveys.includes(name)) return false;
  if (listsOfAllJobs.includes(name)) return true;
  return queryHash.includes(JSON.stringify(jobId)) || Object(state.data).jobId === jobId;
}

/** Gives a function that has an update's queries read again. Updates that come meanwhile share the next round. */
export function refreshQueue(queries: QueryClient): (update: Update) => void {
  const waiting = new Set<Update["jobId"]>();
  let isAtWork = false;

  async function work(): Promise<void> {
    isAtWork = true;
    while (waiting.size > 0) {
      const began = performance.now();
      const changed = [...waiting];
      waiting.clear();
      // A read that is under way may have begun before the change, so it is awaited and then repeated.
      const reading = queries.getQueryCache().findAll({ fetchStatus: "fetching", predicate: canChange });
      await Promise.allSettled(reading.map(({ promise }) => promise));
      while (queries.isMutating({ mutationKey: deletionKey })) await rest(LEAST_REST_MS);
      await queries.invalidateQueries(
        { predicate: (query) => canChange(query) && changed.some((jobId) => concerns(jobId, query)) },
        { cancelRefetch: false },
      );
      const earned = Math.max(LEAST_REST_MS, REST_PER_READ * (performance.now() - began));
      await rest(Math.min(earned, MOST_REST_MS));
    }
    isAtWork = false;
  }

  return ({ jobId }) => {
    waiting.add(jobId);
    if (!isAtWork) void work();
  };
}

function rest(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** What is named by its content, as a blob is, says that it never goes stale. */
function canChange({ options }: Query): boolean {
  return !["static", Number.POSITIVE_INFINITY].includes(Object(options).staleTime);
}
