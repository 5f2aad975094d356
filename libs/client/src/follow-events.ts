import type { Job, JobStatus } from "@mishap/schemas/jobs/job";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, Unreachable } from "./api-error.ts";
import { pause, type Transport, v1 } from "./transport.ts";

export interface FollowOptions {
  signal?: AbortSignal;
  /** Called once for each outage. */
  onDisconnect?(error: unknown): void;
}

const RECONNECT_MS = 1000;

/** Whether more may happen without anybody's help. */
export function isActive(status: JobStatus): boolean {
  return status === "queued" || status === "running";
}

export async function* followEvents(
  http: Transport,
  jobId: string,
  { signal, onDisconnect }: FollowOptions,
): AsyncGenerator<JobEvent> {
  const headers: Record<string, string> = { accept: "text/event-stream" };
  let connected = true;
  let hasEnded = false;
  for (;;) {
    try {
      const response = await http.open(v1`jobs/${jobId}/events`, { headers, signal, tries: 1 });
      connected = true;
      for await (const { id, data } of messagesOf(response)) {
        if (id) headers["last-event-id"] = id;
        yield JSON.parse(data);
      }
      // A stream also closes when a coordinator stops, so only one that began after the job's end is whole.
      if (hasEnded) return;
      const { status } = await http.json<Job>(v1`jobs/${jobId}`, { tries: 1 });
      hasEnded = !isActive(status) && status !== "paused";
      if (hasEnded) continue;
    } catch (error) {
      signal?.throwIfAborted();
      // A stream that breaks off throws a TypeError.
      const isOutage = error instanceof Unreachable || error instanceof TypeError;
      if (error instanceof ApiError ? error.status < 500 : !isOutage) throw error;
      if (connected) onDisconnect?.(error);
      connected = false;
    }
    await pause(RECONNECT_MS, signal);
  }
}

/** Safari's streams are not iterable. */
async function* messagesOf({ body }: Response): AsyncGenerator<{ id?: string; data: string }> {
  if (!body) return;
  const reader = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}
