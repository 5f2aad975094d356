import { skippedLine } from "@mishap/results/wording/jobs/describe-import";
import { firstOf } from "@mishap/results/wording/numbers";
import type { Skipped } from "@mishap/schemas/jobs/import-report";
import { BadFile } from "../files/bad-file.ts";
import type { ImportContext, Imported, Importer, Skip } from "./importer.ts";

export interface Source {
  path: string;
  /** Names the source as the person did, in a message about its files. */
  asWritten(text: string): string;
}

export interface Reading {
  imported: Imported;
  kind: string;
  skipped: Skipped[];
}

/** Throws `BadFile` if nothing can be read, with what was skipped, since that is the reason. */
export async function readSource(
  importer: Importer,
  { path, asWritten }: Source,
  context: Omit<ImportContext, "skip">,
): Promise<Reading> {
  const skipped: Skipped[] = [];
  const skip: Skip = (file, reason) => skipped.push({ path: asWritten(file), reason: asWritten(reason) });
  const refusal = (summary: string): BadFile =>
    new BadFile([asWritten(summary), ...firstOf(skipped.map(skippedLine), 20)].join("\n"));
  const imported = await importer.read(path, { ...context, skip }).catch((error: unknown) => {
    throw error instanceof BadFile ? refusal(error.message) : error;
  });
  if (!Object.values(imported).some((part) => Array.isArray(part) && part.length > 0))
    throw refusal(`${path} looks like ${importer.description}, but holds nothing that can be imported`);
  return { imported, kind: importer.description, skipped };
}
