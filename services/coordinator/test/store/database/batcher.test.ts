import { expect, test } from "vitest";
import { Batcher } from "../../../src/store/database/batcher.ts";

test("items that arrive during a batch make up the next, for each key apart", async () => {
  const batches = [];
  const late = [];
  const batcher = new Batcher(async (items, key) => {
    batches.push([key, ...items]);
    if (items.includes(1)) late.push(batcher.add(3, "a"), batcher.add(4, "a"));
    return items.map((item) => item * 10);
  });
  expect(await Promise.all([batcher.add(1, "a"), batcher.add(2, "b")])).toEqual([10, 20]);
  expect(await Promise.all(late)).toEqual([30, 40]);
  expect(batches).toEqual([
    ["a", 1],
    ["b", 2],
    ["a", 3, 4],
  ]);
});

test.each([
  ["a bad item fails alone", new Error("refused"), ["fulfilled", "rejected", "fulfilled"]],
  ["an outage fails the whole batch", new Error("Connection terminated"), Array(3).fill("rejected")],
])("%s", async (_name, error, statuses) => {
  const batcher = new Batcher(async (items) => (items.includes("bad") ? Promise.reject(error) : items));
  const results = await Promise.allSettled(["good", "bad", "fine"].map((item) => batcher.add(item)));
  expect(results.map(({ status }) => status)).toEqual(statuses);
});
