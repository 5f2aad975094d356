import { MutationObserver, QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { deletionKey, refreshQueue } from "../src/api/refresh-queue.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function onScreen(queries, queryKey, read, options = {}) {
  const queryFn = vi.fn(read);
  const observer = new QueryObserver(queries, { queryKey, queryFn, ...options });
  onTestFinished(observer.subscribe(() => {}));
  return { reads: () => queryFn.mock.calls.length, data: () => observer.getCurrentResult().data };
}

const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

test.each([
  ["a", { job: 2, comparison: 2, episode: 2, list: 2, choice: 1, other: 1, blob: 1 }],
  [null, { job: 2, comparison: 2, episode: 2, list: 2, choice: 2, other: 2, blob: 1 }],
])("an update of %s has only what it concerns read again", async (jobId, expected) => {
  const queries = new QueryClient();
  const shown = {
    job: onScreen(queries, ["job", "a"], () => ({})),
    comparison: onScreen(queries, ["comparison", { a: "x", b: "a" }], () => ({})),
    episode: onScreen(queries, ["episode", "e"], () => ({ jobId: "a" })),
    list: onScreen(queries, ["jobs", {}], () => ({})),
    choice: onScreen(queries, ["comparableJobs", { with: "a" }], () => ({})),
    other: onScreen(queries, ["job", "ab"], () => ({})),
    blob: onScreen(queries, ["blob", "a"], () => ({}), { staleTime: Number.POSITIVE_INFINITY }),
  };
  refreshQueue(queries)({ jobId });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(Object.fromEntries(Object.entries(shown).map(([name, { reads }]) => [name, reads()]))).toEqual(
    expected,
  );
});

test("a slow read is neither starved nor piled up by a storm of updates, and ends on the last value", async () => {
  const queries = new QueryClient();
  const refresh = refreshQueue(queries);
  let stored = 0;
  const job = onScreen(queries, ["job", "a"], () => after(2000, stored));
  while (stored < 600) {
    stored++;
    refresh({ jobId: "a" });
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(job.data()).toBeGreaterThan(400);
  // In a minute, reading may take about a quarter of the time.
  expect(job.reads()).toBeLessThanOrEqual(9);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(job.data()).toBe(600);
});

test("what is being deleted is not read again", async () => {
  const queries = new QueryClient();
  const job = onScreen(queries, ["job", "a"], () => ({}));
  void new MutationObserver(queries, { mutationKey: deletionKey, mutationFn: () => after(5000) }).mutate();
  refreshQueue(queries)({ jobId: null });
  await vi.advanceTimersByTimeAsync(4000);
  expect(job.reads()).toBe(1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(job.reads()).toBe(2);
});

test("a change during the first read is not missed", async () => {
  const queries = new QueryClient();
  let stored = "old";
  const job = onScreen(queries, ["job", "a"], () => after(1000, stored));
  await vi.advanceTimersByTimeAsync(500);
  stored = "new";
  refreshQueue(queries)({ jobId: "a" });
  await vi.advanceTimersByTimeAsync(10_000);
  expect(job.data()).toBe("new");
});
