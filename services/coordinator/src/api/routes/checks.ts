import { CheckRequest, TaskCheck } from "@mishap/schemas/jobs/task-check";
import { beginCheck, findCheck } from "../../jobs/checks/task-checks.ts";
import { byId, type Routes } from "../route-parts.ts";

export const checkRoutes: Routes = async (app, parts) => {
  const example = { task: { id: "t", instruction: "Say hello." } };
  const body = CheckRequest.meta({ "x-examples": { task: { value: example } } });
  const summary = "Start to try out a task's setup, scorer and solution on a desktop";
  app.post("/checks", { schema: { summary, body, response: { 202: TaskCheck } } }, async (request, reply) => {
    const check = await beginCheck(parts, request.body);
    return reply.code(202).header("location", `/v1/checks/${check.id}`).send(check);
  });

  app.get("/checks/:id", byId("Read a check, as far as it has got", TaskCheck), ({ params }) =>
    findCheck(parts.bus, params.id, { stop: false }),
  );

  app.post("/checks/:id/cancel", byId("Stop a check, and free its desktop", TaskCheck), ({ params }) =>
    findCheck(parts.bus, params.id, { stop: true }),
  );
};
