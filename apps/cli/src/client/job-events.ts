import { sleep } from "@mishap/runtime/sleep";
import { hasEnded } from "@mishap/schemas/jobs/job";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { BadInput } from "../bad-input.ts";
import { type CoordinatorClient, jobPath } from "./coordinator-client.ts";

const reconnectMs = 1000;

export interface EventStreamOptions {
  signal: AbortSignal;
  /** Called once for each outage. */
  onDisconnect(error: unknown): void;
}

/** Each of a job's events once, to the last, however often the connection or the coordinator drops. */
export async function* jobEvents(
  client: CoordinatorClient,
  jobId: string,
  { signal, onDisconnect }: EventStreamOptions,
): AsyncGenerator<JobEvent> {
  const headers: Record<string, string> = { accept: "text/event-stream" };
  let connected = true;
  for (;;) {
    try {
      const { body } = await client.send(jobPath(jobId, "events"), { headers, signal });
      connected = true;
      const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for await (const { id, data } of messages ?? []) {
        if (id) headers["last-event-id"] = id;
        yield JSON.parse(data) as JobEvent;
      }
      if (hasEnded((await client.job(jobId)).status)) return;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof BadInput) throw error;
      if (connected) onDisconnect(error);
      connected = false;
    }
    await sleep(reconnectMs, signal);
  }
}
