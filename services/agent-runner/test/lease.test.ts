import { CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { testCallContext } from "@mishap/test/support/call-context";
import { startTestBus } from "@mishap/test/support/test-bus";
import { until } from "@mishap/test/support/until";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { HeldLease } from "../src/lease/held-lease.ts";
import { acquireLease, withDesktop } from "../src/lease/with-desktop.ts";

// A real vm-pool cannot be made to give these answers on cue.
const stack = await startTestBus();
const { requests } = stack.bus;
afterAll(() => stack[Symbol.asyncDispose]());

const lease = {
  id: "lease",
  replica: "replica",
  provider: "sandbox",
  url: "unused",
  token: null,
  password: "",
  screen: { width: 1, height: 1 },
  system: "",
  network: false,
  apps: null,
  ttlMs: 600_000,
};

function answer(contract, handler) {
  const service = requests.answer(contract, handler, [vmPool.lease, offer].includes(contract) ? {} : lease);
  onTestFinished(() => service.stop());
}

/** Resolves once a request has gone unanswered. */
async function outage() {
  using send = vi.spyOn(requests, "send");
  await until(() => send.mock.settledResults.some(({ type }) => type === "rejected"));
}

test("waits while vm-pool is away, and then while it is busy", async () => {
  const answers = [
    { status: "busy", retryAfterMs: 1 },
    { status: "granted", lease },
  ];
  const acquiring = acquireLease(requests, undefined, testCallContext());
  await outage();
  answer(vmPool.lease, async () => answers.shift());
  expect(await acquiring).toEqual(lease);
});

test("a pool that cannot start a desktop pauses the job, and says why", async () => {
  answer(vmPool.lease, async () => ({ status: "unavailable", reason: "runc is missing" }));
  await expect(acquireLease(requests, undefined, testCallContext())).rejects.toEqual(
    new JobBlocked("No desktop is available: runc is missing"),
  );
});

test("a desktop that lacks what was offered is given back, and the call starts again", async () => {
  const released = [];
  answer(offer, async () => ({ status: "available", offer: { ...lease, apps: ["os", "gimp"] } }));
  answer(vmPool.lease, async () => ({ status: "granted", lease: { ...lease, apps: ["os"] } }));
  answer(vmPool.release, async ({ leaseId }) => {
    released.push(leaseId);
    return {};
  });
  const task = { id: "paint", instruction: "Paint.", related_apps: ["gimp"] };
  await expect(withDesktop({ task }, { requests }, testCallContext(), () => {})).rejects.toThrow(
    CallInterrupted,
  );
  expect(released).toEqual([lease.id]);
});

test("a short outage loses no changes, and the lease is released", async () => {
  const seen = [];
  const report = { evidence: { status: "complete", source: "host", reason: null }, changes: [] };
  answer(vmPool.release, async () => seen.push("release") && {});
  {
    await using held = new HeldLease(lease, requests, testCallContext());
    const reading = held.changes();
    await outage();
    answer(vmPool.changes, async ({ sequence }) => seen.push(sequence) && report);
    expect(await reading).toEqual(report);
    await held.changes();
  }
  expect(seen).toEqual([1, 2, "release"]);
});

test("an outage that outlasts the lease interrupts the call", async () => {
  await using held = new HeldLease({ ...lease, ttlMs: 60 }, requests, testCallContext());
  await expect(held.changes()).rejects.toThrow(CallInterrupted);
});
