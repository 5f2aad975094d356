import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { sleep } from "@mishap/runtime/sleep";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { JobEvent, Update } from "@mishap/schemas/jobs/job-event";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { watchUpdates } from "../../jobs/results/watch-updates.ts";
import type { Database } from "../../store/database/tables.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { eventsAfter } from "../../store/transactions/events.ts";
import { answers, byId, PageQuery, type Routes } from "../route-parts.ts";

const EVENTS_POLL_MS = 200;
const UPDATES_POLL_MS = 500;
/** Proxies close a connection that stays silent. */
const KEEP_ALIVE_MS = 10_000;
const KEEP_ALIVE = ": open\n\n";

const Resuming = z.looseObject({ "last-event-id": PageQuery.shape.cursor });

export const eventRoutes: Routes = async (app, { db }) => {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  app.addHook("preClose", async () => closing.abort());

  function stream(
    reply: FastifyReply,
    follow: (signal: AbortSignal) => AsyncGenerator<string>,
  ): FastifyReply {
    const gone = new AbortController();
    reply.raw.once("close", () => gone.abort());
    return reply
      .type("text/event-stream")
      .header("cache-control", "no-store")
      .header("x-accel-buffering", "no")
      .send(Readable.from(follow(AbortSignal.any([gone.signal, closing.signal]))));
  }

  app.get(
    "/jobs/:id/events",
    byId("Follow a job as server-sent events, until it ends", streamOf(JobEvent, { id: z.string() }), {
      headers: Resuming,
    }),
    async ({ params, headers }, reply) => {
      await readJobStatus(db, params.id);
      return stream(reply, (signal) => followJob(db, params.id, headers["last-event-id"] ?? 0, signal));
    },
  );

  app.get(
    "/events",
    answers("Hear which jobs change. With `Accept: text/event-stream` it never ends", streamOf(Update)),
    async ({ headers }, reply) => {
      // A tool that calls every route, and waits for each answer's end, would hang here.
      const polls = headers.accept?.includes("text/event-stream") ? Number.POSITIVE_INFINITY : 1;
      return stream(reply, (signal) => followUpdates(db, polls, signal));
    },
  );
};

function streamOf(payload: z.ZodType, fields: z.ZodRawShape = {}): { content: object } {
  const data = z
    .string()
    .meta({ contentMediaType: "application/json", contentSchema: z.toJSONSchema(payload) });
  return { content: { "text/event-stream": { schema: z.looseObject({ ...fields, data }) } } };
}

async function* followJob(
  db: Database,
  jobId: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<string> {
  let last = after;
  for (let poll = 0; !signal.aborted; poll++) {
    if ((poll * EVENTS_POLL_MS) % KEEP_ALIVE_MS === 0) yield KEEP_ALIVE;
    // The status is read first, so that the events of a job that has ended are complete.
    const ended = hasEnded(await readJobStatus(db, jobId));
    const events = await eventsAfter(db, jobId, last);
    for (const { id, record } of events) {
      yield `id: ${id}\ndata: ${JSON.stringify(record)}\n\n`;
      last = id;
    }
    if (events.length > 0) continue;
    if (ended) return;
    await sleep(EVENTS_POLL_MS, signal).catch(() => {});
  }
}

async function* followUpdates(db: Database, polls: number, signal: AbortSignal): AsyncGenerator<string> {
  const updates = watchUpdates(db);
  for (let poll = 0; poll < polls && !signal.aborted; poll++) {
    // Read before anything is sent, so that while the database is away the answer is an error and not a stream.
    for (const update of await updates()) yield `data: ${JSON.stringify(update)}\n\n`;
    if ((poll * UPDATES_POLL_MS) % KEEP_ALIVE_MS === 0) yield KEEP_ALIVE;
    await sleep(UPDATES_POLL_MS, signal).catch(() => {});
  }
}
