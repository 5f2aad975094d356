import { setMaxListeners } from "node:events";
import { errorMessage } from "@mishap/runtime/error-message";
import { Backoff, BRISK } from "@mishap/runtime/failures/backoff";
import { sleep } from "@mishap/runtime/sleep";
import { inSpan, underTraceparent } from "@mishap/runtime/tracing/spans";
import { CallInterrupted } from "@mishap/schemas/common/call-errors";
import type { CallContract } from "@mishap/schemas/subjects/contract";
import type { Consumer, ConsumerMessages, JsMsg } from "@nats-io/jetstream";
import { type CallParts, performCall } from "./perform-call.ts";
import type { RunningService } from "./service.ts";
import { traceparentOf } from "./trace-headers.ts";
import type { WorkQueue } from "./work-queue.ts";

interface WorkerParts<C extends CallContract> extends Omit<CallParts<C>, "shutdown"> {
  queue: WorkQueue;
  slots: number;
  isClosed(): boolean;
}

/** A frozen worker keeps this many tickets from the others, until they are delivered again. */
const LARGEST_PULL = 16;

/** Pulls tickets only for slots that are free: a prefetched one would time out while it waited. */
export function startWorker<C extends CallContract>(parts: WorkerParts<C>): RunningService {
  const { queue, contract, slots, logger } = parts;
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const calls = new Set<Promise<void>>();
  let slotFreed = (): void => {};
  let pulling: ConsumerMessages | undefined;
  let stopping = false;

  async function pull(consumer: Consumer): Promise<void> {
    while (!stopping) {
      if (calls.size >= slots) {
        await new Promise<void>((resolve) => {
          slotFreed = resolve;
        });
        continue;
      }
      const wanted = Math.min(slots - calls.size, LARGEST_PULL);
      pulling = await consumer.fetch({ max_messages: wanted, expires: 5000 });
      if (stopping) pulling.stop();
      for await (const message of pulling) {
        // After a reconnection the client asks for the whole number again.
        if (stopping || calls.size >= slots) message.nak();
        else start(message);
      }
      // A short pull may also mean that the consumer is gone, so it is looked up again.
      if (pulling.getReceived() < wanted) return;
    }
  }

  function start(message: JsMsg): void {
    const perform = (): Promise<void> => performCall(message, { ...parts, shutdown: shutdown.signal });
    const call = underTraceparent(traceparentOf(message), () => inSpan(contract.subject, {}, perform))
      .catch((error) => logger.warn({ reason: errorMessage(error) }, "call was left for another worker"))
      .finally(() => {
        calls.delete(call);
        slotFreed();
      });
    calls.add(call);
  }

  void (async (): Promise<void> => {
    const backoff = new Backoff(BRISK);
    while (!stopping && !parts.isClosed()) {
      try {
        await pull(await queue.consumer(contract.subject));
        backoff.reset();
      } catch (error) {
        if (stopping) return;
        logger.warn({ subject: contract.subject, reason: errorMessage(error) }, "work queue is unavailable");
        await sleep(backoff.nextMs());
      }
    }
  })();

  return {
    async stop(graceMs = 0) {
      stopping = true;
      pulling?.stop();
      const deadline = setTimeout(
        () => shutdown.abort(new CallInterrupted("The worker is stopping")),
        graceMs,
      );
      await Promise.all(calls);
      clearTimeout(deadline);
    },
  };
}
