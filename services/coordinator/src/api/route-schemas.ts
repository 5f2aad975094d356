import { fieldErrors } from "@mishap/schemas/common/field-errors";
import { strictObject } from "@mishap/schemas/common/strict-object";
import type { RouteOptions } from "fastify";
import { z } from "zod";
import { InvalidInput } from "../jobs/refusals.ts";
import { Problem } from "./problem.ts";

/** A client pages through every list alike, even one that comes whole. */
const anyList = { limit: z.string().optional(), cursor: z.string().optional() };
const problem = { content: { "application/problem+json": { schema: Problem } } };

/** What holds for every route: it refuses what it would ignore, and it fails with a problem document. */
export function completeSchema(route: RouteOptions): void {
  const { querystring, response } = (route.schema ?? {}) as {
    querystring?: z.ZodObject;
    response?: { 200?: Partial<z.ZodObject> };
  };
  route.schema = {
    ...(route.method === "POST" && { body: strictObject({}).nullish() }),
    ...route.schema,
    querystring: strictObject({ ...(response?.[200]?.shape?.next && anyList), ...querystring?.shape }),
    response: { ...response, "4xx": problem, "5xx": problem },
  };
}

export function validatorOf(schema: z.ZodType): (data: unknown) => { value: unknown } | { error: Error } {
  return (data) => {
    const parsed = schema.safeParse(data);
    return parsed.success
      ? { value: parsed.data }
      : { error: new InvalidInput(fieldErrors(parsed.error.issues)) };
  };
}
