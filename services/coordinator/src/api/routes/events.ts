import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { sleep } from "@mishap/runtime/sleep";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { JobEvent } from "@mishap/schemas/jobs/job-event";
import { z } from "zod";
import type { Database } from "../../store/database/tables.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { eventsAfter } from "../../store/transactions/events.ts";
import { byId, PageQuery, type Routes } from "../route-parts.ts";

const POLL_MS = 200;
/** Proxies close a connection that stays silent. */
const POLLS_PER_KEEP_ALIVE = 50;

const ServerSentEvent = z.looseObject({
  id: z.string(),
  data: z.string().meta({ contentMediaType: "application/json", contentSchema: z.toJSONSchema(JobEvent) }),
});
const Events = { content: { "text/event-stream": { schema: ServerSentEvent } } };
const Resuming = z.looseObject({ "last-event-id": PageQuery.shape.cursor });

export const eventRoutes: Routes = async (app, { db }) => {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  app.addHook("preClose", async () => closing.abort());

  app.get(
    "/jobs/:id/events",
    byId("Follow a job as server-sent events, until it ends", Events, { headers: Resuming }),
    async ({ params, headers }, reply) => {
      await readJobStatus(db, params.id);
      const gone = new AbortController();
      reply.raw.once("close", () => gone.abort());
      const signal = AbortSignal.any([gone.signal, closing.signal]);
      const stream = Readable.from(follow(db, params.id, headers["last-event-id"] ?? 0, signal));
      return reply
        .type("text/event-stream")
        .header("cache-control", "no-store")
        .header("x-accel-buffering", "no")
        .send(stream as never);
    },
  );
};

async function* follow(
  db: Database,
  jobId: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<string> {
  let last = after;
  for (let poll = 0; !signal.aborted; poll++) {
    if (poll % POLLS_PER_KEEP_ALIVE === 0) yield ": open\n\n";
    // The status is read first, so that the events of a job that has ended are complete.
    const ended = hasEnded(await readJobStatus(db, jobId));
    const events = await eventsAfter(db, jobId, last);
    for (const { id, record } of events) {
      yield `id: ${id}\ndata: ${JSON.stringify(record)}\n\n`;
      last = id;
    }
    if (events.length > 0) continue;
    if (ended) return;
    await sleep(POLL_MS, signal).catch(() => {});
  }
}
