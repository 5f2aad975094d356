import type { Bus } from "@mishap/bus/bus";
import { type RunningService, together } from "@mishap/bus/service";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { repeat } from "@mishap/runtime/repeat";
import { demand, inventory, offer, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { noEvidence } from "./lease-evidence.ts";
import type { Pools } from "./pools.ts";

const demandPollMs = 1000;
const leaseEnded = noEvidence("The desktop's lease has ended");

export function startVmPool(
  { requests }: Bus,
  pools: Pools,
  replica: string,
  logger: Logger,
): RunningService {
  const leasing = together(
    requests.answer(vmPool.lease, (request) => pools.lease(request)),
    requests.answer(offer, async ({ provider }) => pools.offer(provider)),
    requests.answer(prepareImage, (request) => pools.prepareImage(request)),
    requests.answer(inventory, ({ reap }) => pools.inventory(reap)),
  );
  const warming = repeat(
    demandPollMs,
    async () => {
      if (pools.followsDemand) pools.expect(await requests.send(demand, {}, { timeoutMs: 3000 }));
    },
    (error) => {
      logger.debug({ reason: errorMessage(error) }, "demand is unknown");
      pools.expect([]);
    },
  );
  const answerHere: typeof requests.answer = (contract, handler) =>
    requests.answer(contract, handler, { replica });
  const leased = together(
    answerHere(vmPool.renew, async ({ leaseId }) => {
      const stopped = (await pools.renew(leaseId))?.desktop.stopped;
      if (!stopped) return { status: "unknown" as const };
      if (!stopped.aborted) return { status: "alive" as const };
      return { status: "guest_died" as const, reason: errorMessage(stopped.reason) };
    }),
    answerHere(
      vmPool.snapshot,
      async ({ leaseId }) => (await pools.renew(leaseId))?.evidence.snapshot() ?? leaseEnded,
    ),
    answerHere(
      vmPool.changes,
      async ({ leaseId, sequence, last }) =>
        (await pools.renew(leaseId))?.evidence.changes(sequence, last) ?? leaseEnded,
    ),
    answerHere(vmPool.release, async ({ leaseId }) => {
      // The episode need not wait for its desktop's files to be deleted.
      void pools.release(leaseId);
      return {};
    }),
  );
  return {
    async stop(graceMs = 0) {
      await Promise.all([leasing.stop(), warming.stop(), pools.stop(graceMs)]);
      await leased.stop();
    },
  };
}
