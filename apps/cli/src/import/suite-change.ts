import { isDeepStrictEqual } from "node:util";
import { type CoordinatorClient, ignoreNotFound } from "@mishap/client";
import { Suite } from "@mishap/schemas/tasks/suite";

export type SuiteChange = "created" | "unchanged" | "replaced";

/** What storing the suite will do to the one of the same name. */
export async function suiteChange(client: CoordinatorClient, suite: Suite): Promise<SuiteChange> {
  const stored = await client.suite(suite.name).catch(ignoreNotFound);
  if (!stored) return "created";
  const asSent: unknown = JSON.parse(JSON.stringify(Suite.safeParse(suite).data ?? suite));
  return isDeepStrictEqual(stored, asSent) ? "unchanged" : "replaced";
}
