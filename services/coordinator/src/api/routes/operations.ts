import { inventory } from "@mishap/schemas/subjects/desktop-registry";
import { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import { z } from "zod";
import { counters } from "../../store/counters.ts";
import { wholePage } from "../../store/database/page.ts";
import { readGauges } from "../../store/jobs/read-gauges.ts";
import { answers, pageOf, type Routes } from "../route-parts.ts";

/** What an operator asks of the deployment as a whole. */
export const operationRoutes: Routes = async (app, { db, bus }) => {
  const Desktops = pageOf(DesktopListing);
  const patience = { timeoutMs: 60_000 };

  app.get("/desktops", answers("List this deployment's desktops", Desktops), async () =>
    wholePage((await bus.requests.send(inventory, { reap: false }, patience)).desktops),
  );

  app.post("/desktops/reap", answers("End the expired desktops, and list them", Desktops), async () =>
    wholePage((await bus.requests.send(inventory, { reap: true }, patience)).reaped),
  );

  const text = { content: { "text/plain": { schema: z.string() } } };
  app.get("/metrics", answers("Metrics in Prometheus's text format", text), async (_request, reply) => {
    const gauges = await readGauges(db);
    return reply.type(counters.contentType).send(`${await gauges.metrics()}\n${await counters.metrics()}`);
  });
};
