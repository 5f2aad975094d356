import type { Job, JobStatus } from "@mishap/schemas/jobs/job";
import type { JobEvent, Update } from "@mishap/schemas/jobs/job-event";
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

export function followEvents(
  http: Transport,
  jobId: string,
  options: FollowOptions,
): AsyncGenerator<JobEvent> {
  let hasEnded = false;
  // A stream also closes when a coordinator stops, so only one that began after the job's end is whole.
  return follow(http, v1`jobs/${jobId}/events`, options, async () => {
    if (hasEnded) return "stop";
    const { status } = await http.json<Job>(v1`jobs/${jobId}`, { tries: 1 });
    hasEnded = !isActive(status) && status !== "paused";
    return hasEnded ? "now" : "soon";
  });
}

export function followUpdates(http: Transport, options: FollowOptions): AsyncGenerator<Update> {
  return follow(http, v1`events`, options, async () => "soon");
}

/** `whenAgain` says when to open a stream again that the coordinator has closed. */
async function* follow<Event>(
  http: Transport,
  path: string,
  { signal, onDisconnect }: FollowOptions,
  whenAgain: () => Promise<"now" | "soon" | "stop">,
): AsyncGenerator<Event> {
  const headers: Record<string, string> = { accept: "text/event-stream" };
  let connected = true;
  for (;;) {
    try {
      const response = await http.open(path, { headers, signal, tries: 1 });
      connected = true;
      for await (const { id, data } of messagesOf(response)) {
        if (id) headers["last-event-id"] = id;
        yield JSON.parse(data);
      }
      const when = await whenAgain();
      if (when === "stop") return;
      if (when === "now") continue;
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
