import { GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { GuestTransport } from "@mishap/guest/client/guest-transport";
import { type Repetition, repeat } from "@mishap/runtime/repeat";

const pauseMs = 2000;
// Three silences must take less than the 30 s after which a runner gives up and asks whether the guest died.
const timeoutMs = 6000;
const silencesOfTheDead = 3;

/** How long a guest that refuses connections takes to be declared dead, with time to spare. */
export const vmDeathNoticeMs = pauseMs * (silencesOfTheDead + 2);

/** Calls `onDeath` when the guest's server has stopped answering. Any answer, even an error, is life. */
export function watchVm(url: string, onDeath: (reason: Error) => void): Repetition {
  const stopping = new AbortController();
  const transport = new GuestTransport({ url, token: null }, stopping.signal);
  let silences = 0;
  const probes = repeat(
    pauseMs,
    async () => {
      await transport.sendOnce({ method: "GET", route: "/platform", timeoutMs });
      silences = 0;
    },
    (cause) => {
      silences = cause instanceof GuestUnreachable ? silences + 1 : 0;
      if (silences === silencesOfTheDead) onDeath(new Error("The machine stopped answering", { cause }));
    },
  );
  return {
    stop() {
      stopping.abort();
      return probes.stop();
    },
  };
}
