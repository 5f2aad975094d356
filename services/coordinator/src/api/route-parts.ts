import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Bus } from "@mishap/bus/bus";
import type { RenderReport } from "@mishap/results/report";
import type { FastifyPluginAsyncZod } from "fastify-type-provider-zod";
import { z } from "zod";
import type { Database } from "../store/database/tables.ts";

export interface RouteParts {
  db: Database;
  blobs: BlobStore;
  bus: Bus;
  renderReport: RenderReport;
}

export type Routes = FastifyPluginAsyncZod<RouteParts>;

/** Text that goes into a query; PostgreSQL refuses a NUL. */
export const Key = z
  .string()
  .min(1)
  .max(500)
  .regex(/^[^\p{Cc}]*$/u, "must not hold control characters");

export const JobSearch = z
  .string()
  .max(500)
  .optional()
  .describe(
    "Words that must each be part of a job's id, kind, name, suite or agents, or of an id in its `jobs`",
  );

export const ById = z.object({ id: Key });

type Options<Answer, Request> = { schema: Request & { summary: string; response: { 200: Answer } } };

/** The options of a route that gives `answer` with 200. `request` has the schemas of its query, body and the like. */
export function answers<Answer, const Request = object>(
  summary: string,
  answer: Answer,
  request?: Request,
): Options<Answer, NoInfer<Request>> {
  return { schema: { summary, ...(request as Request), response: { 200: answer } } };
}

/** Likewise, for a route with an `:id`. */
export function byId<Answer, const Request = object>(
  summary: string,
  answer: Answer,
  request?: Request,
): Options<Answer, NoInfer<Request> & { params: typeof ById }> {
  return answers(summary, answer, { params: ById, ...(request as Request) });
}

const NoCursor = z.literal("", "expected the `next` of an earlier page").transform(() => undefined);

export function cursorUpTo(last: number): z.ZodOptional<z.ZodType<number | undefined>> {
  return z.union([NoCursor, z.coerce.number().int().min(0).max(last)]).optional();
}

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: cursorUpTo(0x7fff_ffff),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
