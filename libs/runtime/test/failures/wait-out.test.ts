import { CallFailed, CallInterrupted, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { expect, test } from "vitest";
import { waitOut } from "../../src/failures/wait-out.ts";

const pace = { firstMs: 2, longestMs: 16 };

test("a passing failure is tried again, with pauses that grow to a limit", async () => {
  const pauses = [];
  const result = await waitOut(
    async (pauseMs) => {
      if (pauses.push(pauseMs) < 8) throw new Outage("Away");
      return "back";
    },
    { pace },
  );
  expect(result).toBe("back");
  expect(pauses[0]).toBeLessThanOrEqual(2);
  for (const pauseMs of pauses.slice(3)) expect(pauseMs).toSatisfy((ms) => ms >= 8 && ms <= 16);
});

test.each([
  new CallFailed("Invalid"),
  new JobBlocked("No key"),
  new CallInterrupted("Lost"),
  new Error("Bug"),
])("%s is not tried again", async (error) => {
  let tries = 0;
  const attempt = async () => {
    tries++;
    throw error;
  };
  await expect(waitOut(attempt, { pace })).rejects.toBe(error);
  expect(tries).toBe(1);
});

test("an outage that outlasts the patience pauses the job, with its cause", async () => {
  const waiting = waitOut(() => Promise.reject(new Outage("The judge answered 503")), {
    pace,
    patienceMs: 30,
  });
  await expect(waiting).rejects.toThrow(JobBlocked);
  await expect(waiting).rejects.toThrow(/^The judge answered 503\. .*MISHAP_OUTAGE_SECONDS/);
});

test("a server that asks for a longer wait than that pauses the job at once", async () => {
  const attempt = () => Promise.reject(new Outage("Come back tomorrow", { retryAfterMs: 86_400_000 }));
  await expect(waitOut(attempt, { patienceMs: 3_600_000 })).rejects.toThrow(JobBlocked);
});

test("a server's own short wait is trusted ten times, and then no more", async () => {
  const cancel = new AbortController();
  let tries = 0;
  const attempt = () => Promise.reject(new Outage(`Try ${++tries}`, { retryAfterMs: 0 }));
  const hour = { firstMs: 3_600_000, longestMs: 3_600_000 };
  const logger = { warn: () => tries === 11 && setTimeout(() => cancel.abort(new Error("Enough")), 50) };
  await expect(waitOut(attempt, { pace: hour, signal: cancel.signal, logger })).rejects.toThrow("Enough");
  expect(tries).toBe(11);
});

test("the signal ends a wait, but does not cost a result", async () => {
  const [waiting, answering] = [new AbortController(), new AbortController()];
  const reason = new Error("Cancelled");
  const outage = () => Promise.reject(new Outage("Away", { retryAfterMs: 3_600_000 }));
  setImmediate(() => waiting.abort(reason));
  await expect(waitOut(outage, { signal: waiting.signal })).rejects.toBe(reason);

  const paid = async () => {
    answering.abort(reason);
    return "paid for";
  };
  expect(await waitOut(paid, { signal: answering.signal })).toBe("paid for");
});
