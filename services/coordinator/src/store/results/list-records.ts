import type { Finding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { type Page, type PageRequest, toPage } from "../database/page.ts";
import type { Database } from "../database/tables.ts";

/** The tables whose rows each hold one whole record. */
interface Records {
  findings: Finding;
  seeds: Seed;
}

export async function listRecords<Table extends keyof Records>(
  db: Database,
  table: Table,
  jobId: string,
  page: PageRequest,
): Promise<Page<Records[Table]>> {
  const rows = await db
    .selectFrom(table as keyof Records)
    .select(["seq", "record"])
    .where("job_id", "=", jobId)
    .where("seq", ">", page.cursor ?? 0)
    .orderBy("seq")
    .limit(page.limit + 1)
    .execute();
  const { items, next } = toPage(rows, page);
  return { items: items.map(({ record }) => record as Records[Table]), next };
}
