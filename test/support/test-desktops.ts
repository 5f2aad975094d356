import { randomUUID } from "node:crypto";
import { repeat } from "@mishap/runtime/repeat";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { main } from "@mishap/vm-pool/main";
import { startTestBus } from "./test-bus.ts";

/** A test bus with the real vm-pool on it. `env` adds to the pool's environment. */
export async function startTestDesktops(env = {}) {
  const testBus = await startTestBus();
  const pool = await main({ ...testBus, env: { ...process.env, MISHAP_DATA_DIR: testBus.folder, ...env } });
  return {
    ...testBus,
    lease: (kind?) => leaseDesktop(testBus.bus, undefined, kind),
    async [Symbol.asyncDispose]() {
      await pool.stop();
      await testBus[Symbol.asyncDispose]();
    },
  };
}

/** Waits for a lease, and renews it until it is disposed of. */
export async function leaseDesktop(bus, provider?, kind?) {
  const lease = await waitForLease(bus, randomUUID(), "test", provider, kind);
  const send = (contract, fields = {}) =>
    bus.requests.send(
      contract,
      { leaseId: lease.id, ...fields },
      { replica: lease.replica, timeoutMs: 60_000 },
    );
  const renewals = repeat(
    lease.ttlMs / 6,
    () => send(vmPool.renew),
    () => {},
  );
  return {
    ...lease,
    renew: () => send(vmPool.renew),
    snapshot: () => send(vmPool.snapshot),
    changes: (last?) => send(vmPool.changes, { last }),
    async [Symbol.asyncDispose]() {
      await renewals.stop();
      await send(vmPool.release);
    },
  };
}

export async function waitForLease(bus, holder = randomUUID(), jobId = "test", provider?, kind?) {
  for (;;) {
    const answer = await bus.requests.send(
      vmPool.lease,
      { jobId, holder, provider, ...kind },
      { timeoutMs: 60_000 },
    );
    if (answer.status === "granted") return answer.lease;
    if (answer.status === "unavailable") throw new Error(answer.reason);
  }
}
