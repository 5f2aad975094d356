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
  .regex(/^\P{Cc}*$/u, "must not hold control characters");

export const ById = z.object({ id: Key });

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.coerce
    .number("expected the `next` of an earlier page")
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional(),
});

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
