import { STATUS_CODES } from "node:http";
import { BlobDamaged, BlobNotFound } from "@mishap/blobs/blob-store";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { kindOf, willMend, withRemedy } from "@mishap/runtime/failures/failure-kind";
import { fieldErrors } from "@mishap/schemas/common/field-errors";
import type { FastifyError, FastifyReply, FastifyRequest, RouteOptions } from "fastify";
import { z } from "zod";
import { Conflict, InvalidInput, NotFound, TooLarge } from "../jobs/refusals.ts";
import { JobNotFound } from "../store/transactions/with-job.ts";

const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .describe("An RFC 9457 problem document");
type Problem = z.infer<typeof Problem>;

export function declareProblems(route: RouteOptions): void {
  const problem = { content: { "application/problem+json": { schema: Problem } } };
  const response = { ...(route.schema?.response as object), "4xx": problem, "5xx": problem };
  route.schema = { ...route.schema, response };
}

export function validatorOf(schema: z.ZodType): (data: unknown) => { value: unknown } | { error: Error } {
  return (data) => {
    const { error, data: value } = schema.safeParse(data);
    return error ? { error: new InvalidInput(fieldErrors(error.issues)) } : { value };
  };
}

export function sendProblem(
  reply: FastifyReply,
  status: number,
  detail: string,
  errors?: Problem["errors"],
): FastifyReply {
  const problem: Problem = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    detail,
    errors,
  };
  return reply.code(status).type("application/problem+json").send(JSON.stringify(problem));
}

export function sendNoRoute({ method, url, server }: FastifyRequest, reply: FastifyReply): FastifyReply {
  const allowed = server.supportedMethods.filter((other) => {
    const route = server.findRoute({ method: other, url });
    // The console's files are one route, which matches every path.
    return route && !("*" in route.params);
  });
  if (allowed.length === 0) return sendProblem(reply, 404, `There is no route ${method} ${url}`);
  return sendProblem(reply.header("allow", allowed.join(", ")), 405, `${url} takes ${allowed.join(", ")}`);
}

export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (error instanceof InvalidInput) return sendProblem(reply, 400, error.message, error.errors);
  if ([NotFound, JobNotFound, BlobNotFound].some((kind) => error instanceof kind)) {
    return sendProblem(reply, 404, error.message);
  }
  if (error instanceof Conflict) return sendProblem(reply, 409, error.message);
  if (error instanceof TooLarge) return sendProblem(reply, 413, error.message);
  if (error.statusCode === 413) {
    const limit = request.routeOptions.bodyLimit / 2 ** 20;
    return sendProblem(reply, 413, `The body is larger than the limit of ${limit} MiB`);
  }
  if (error.statusCode === 415) {
    const types = request.routeOptions.schema?.consumes ?? ["application/json"];
    return sendProblem(reply, 415, `Send the header Content-Type, with ${types.join(" or ")}`);
  }
  if (error.statusCode && error.statusCode < 500) return sendProblem(reply, error.statusCode, error.message);
  if (error instanceof ServiceUnreachable) return sendProblem(reply, 503, error.message);
  request.log.error({ err: error }, "request failed");
  if (error instanceof BlobDamaged) return sendProblem(reply, 500, error.message);
  if (kindOf(error) === "operator") return sendProblem(reply, 503, `Storage fails: ${withRemedy(error)}`);
  if (willMend(error))
    return sendProblem(reply.header("retry-after", 2), 503, "Storage is unavailable; try again");
  return sendProblem(reply, 500, `Mishap failed; its log has the cause, under request ${request.id}`);
}
