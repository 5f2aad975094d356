import { timingSafeEqual } from "node:crypto";
import type { Logger } from "@mishap/runtime/logger";
import { sha256 } from "@mishap/runtime/sha256";
import { MAX_JOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type onRequestAsyncHookHandler,
} from "fastify";
import type { z } from "zod";
import { parseJsonBody } from "../jobs/parse-json-body.ts";
import { declareProblems, handleError, sendNoRoute, sendProblem, validatorOf } from "./problem.ts";
import type { RouteParts } from "./route-parts.ts";
import { blobRoutes } from "./routes/blobs.ts";
import { calibrationRoutes } from "./routes/calibration.ts";
import { checkRoutes } from "./routes/checks.ts";
import { comparisonRoutes } from "./routes/comparisons.ts";
import { consoleRoutes } from "./routes/console.ts";
import { draftRoutes } from "./routes/drafts.ts";
import { episodeRoutes } from "./routes/episodes.ts";
import { eventRoutes } from "./routes/events.ts";
import { exportRoutes } from "./routes/exports.ts";
import { healthRoutes } from "./routes/health.ts";
import { importRoutes } from "./routes/imports.ts";
import { jobRoutes } from "./routes/jobs.ts";
import { operationRoutes } from "./routes/operations.ts";
import { promptRoutes } from "./routes/prompts.ts";
import { reportRoutes } from "./routes/report.ts";
import { requestRoutes } from "./routes/requests.ts";
import { resultRoutes } from "./routes/results.ts";
import { submissionRoutes } from "./routes/submissions.ts";
import { uploadRoutes } from "./routes/uploads.ts";
import { serveOpenApi } from "./serve-openapi.ts";

const v1Routes = [
  submissionRoutes,
  draftRoutes,
  jobRoutes,
  resultRoutes,
  requestRoutes,
  eventRoutes,
  episodeRoutes,
  calibrationRoutes,
  comparisonRoutes,
  reportRoutes,
  blobRoutes,
  exportRoutes,
  importRoutes,
  uploadRoutes,
  checkRoutes,
  promptRoutes,
  operationRoutes,
];

export async function buildApi(
  parts: RouteParts,
  { token, logger, consoleFolder }: { token: string; logger: Logger; consoleFolder?: string },
): Promise<FastifyInstance> {
  // At "info", fastify would log every request.
  const level = logger.level === "info" ? "warn" : logger.level;
  const app = fastify({
    loggerInstance: logger.child({}, { level }) as FastifyBaseLogger,
    bodyLimit: MAX_JOB_BYTES,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: handleError,
    forceCloseConnections: true,
  });

  app.setValidatorCompiler<z.ZodType>(({ schema }) => validatorOf(schema));
  // Results were validated on their way in, and must stay readable even if a later schema is stricter.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, async (_: unknown, body: Buffer) =>
    parseJsonBody(body),
  );
  app.setErrorHandler(handleError);
  app.setNotFoundHandler(sendNoRoute);
  app.addHook("onRequest", async (request, reply) => {
    reply.header("x-content-type-options", "nosniff");
    // Else a fault in the body would be named first.
    if (request.is404) return sendNoRoute(request, reply);
  });

  await serveOpenApi(app);
  await app.register(healthRoutes, parts);
  if (consoleFolder) await app.register(consoleRoutes, { folder: consoleFolder });

  await app.register(
    async (v1) => {
      v1.addHook("onRequest", requireToken(token));
      v1.addHook("onRoute", declareProblems);
      for (const routes of v1Routes) await v1.register(routes, parts);
    },
    { prefix: "/v1" },
  );
  return app;
}

function requireToken(token: string): onRequestAsyncHookHandler {
  const expected = Buffer.from(sha256(token));
  return async (request, reply) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (given !== undefined && timingSafeEqual(Buffer.from(sha256(given)), expected)) return;
    const detail =
      given === undefined ? "Send the header `Authorization: Bearer <MISHAP_TOKEN>`" : "The token is wrong";
    return sendProblem(reply.header("www-authenticate", "Bearer"), 401, detail);
  };
}
