import { isDeepStrictEqual } from "node:util";
import { Suite } from "@mishap/schemas/tasks/suite";
import { NotFound } from "../client/api-error.ts";
import type { CoordinatorClient } from "../client/coordinator-client.ts";

export type SuiteChange = "created" | "unchanged" | "replaced";

/** What storing the suite will do to the one of the same name. */
export async function suiteChange(client: CoordinatorClient, suite: Suite): Promise<SuiteChange> {
  try {
    const stored = await client.get<Suite>(`/v1/suites/${encodeURIComponent(suite.name)}`);
    const asSent: unknown = JSON.parse(JSON.stringify(Suite.safeParse(suite).data ?? suite));
    return isDeepStrictEqual(stored, asSent) ? "unchanged" : "replaced";
  } catch (error) {
    if (error instanceof NotFound) return "created";
    throw error;
  }
}
