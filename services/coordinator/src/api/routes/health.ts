import { errorMessage } from "@mishap/runtime/error-message";
import { readClock } from "../../store/database/fragments.ts";
import { sendProblem } from "../problem.ts";
import type { Routes } from "../route-parts.ts";

export const healthRoutes: Routes = async (app, { db, bus }) => {
  app.get("/healthz", { schema: { summary: "The process is alive", security: [] } }, async () => ({
    status: "ok",
  }));

  app.get(
    "/readyz",
    { schema: { summary: "The database and NATS answer", security: [] } },
    async (request, reply) => {
      const checks = { "The database": () => readClock(db), NATS: () => bus.ping() };
      for (const [name, check] of Object.entries(checks)) {
        try {
          await check();
        } catch (error) {
          request.log.warn({ reason: errorMessage(error) }, "not ready");
          return sendProblem(reply, 503, `${name} does not answer`);
        }
      }
      return { status: "ok" };
    },
  );
};
