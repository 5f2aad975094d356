import { counters } from "../../store/counters.ts";
import { readGauges } from "../../store/jobs/read-gauges.ts";
import type { Routes } from "../route-parts.ts";

export const metricRoutes: Routes = async (app, { db }) => {
  app.get(
    "/metrics",
    { schema: { summary: "Metrics in Prometheus's text format" } },
    async (_request, reply) => {
      const gauges = await readGauges(db);
      return reply.type(counters.contentType).send(`${await gauges.metrics()}\n${await counters.metrics()}`);
    },
  );
};
