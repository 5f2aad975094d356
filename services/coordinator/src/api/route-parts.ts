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

export const ById = z.object({ id: Key });

/** The options of a route that takes an id, and answers with one thing. */
export function byId<Answer extends z.ZodType>(
  summary: string,
  answer: Answer,
): { schema: { summary: string; params: typeof ById; response: { 200: Answer } } } {
  return { schema: { summary, params: ById, response: { 200: answer } } };
}

const Position = z.coerce.number().int().min(0).max(0x7fff_ffff);

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z
    .union([z.literal("").transform(() => undefined), Position], "expected the `next` of an earlier page")
    .optional(),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
