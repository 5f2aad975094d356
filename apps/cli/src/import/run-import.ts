import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { BadFile } from "@mishap/formats/files/bad-file";
import type { ImportContext, Importer, Skip } from "@mishap/formats/import/importer";
import { recognise } from "@mishap/formats/recognise";
import { sha256 } from "@mishap/runtime/sha256";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { SuiteName } from "@mishap/schemas/tasks/suite";
import { type OutputOptions, printResult } from "../output.ts";
import { firstOf } from "../render/layout.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";
import { defaultSuiteName } from "./default-suite-name.ts";
import { type ImportReport, type Skipped, skippedLine } from "./import-report.ts";
import { type OpenSource, openSource } from "./open-source.ts";
import { renderImport } from "./render-import.ts";
import { sendImported } from "./send-imported.ts";

export interface ImportOptions extends OutputOptions {
  name?: string;
  encoding?: string;
}

export async function runImport(written: string, options: ImportOptions): Promise<void> {
  const fault = SuiteName.optional().safeParse(options.name).error?.issues[0];
  if (fault) throw new BadInput(`--name: ${fault.message}`);
  try {
    new TextDecoder(options.encoding);
  } catch {
    throw new BadInput(`--encoding: expected a name such as windows-1252, shift_jis or gbk`);
  }
  await using source = await openSource(written, process.env);
  const importer = await recognise(source.path, options.encoding);
  const report = await withCoordinator("api", ({ client }) => importInto(client, importer, source, options));
  await printResult(options, report, () => renderImport(report));
}

async function importInto(
  client: CoordinatorClient,
  importer: Importer,
  source: OpenSource,
  { name, encoding }: ImportOptions,
): Promise<ImportReport> {
  const skipped: Skipped[] = [];
  const skip: Skip = (path, reason) =>
    skipped.push({ path: source.asWritten(path), reason: source.asWritten(reason) });
  const refusal = (summary: string): BadInput =>
    new BadInput([summary, ...firstOf(skipped.map(skippedLine), 20)].join("\n"));
  const imported = await importer
    .read(source.path, { ...importContext(client), skip, encoding })
    .catch((error: unknown) => {
      // What was skipped is the reason why nothing is left.
      throw error instanceof BadFile ? refusal(source.asWritten(error.message)) : error;
    });
  if (!Object.values(imported).some((part) => Array.isArray(part) && part.length > 0)) {
    const summary = `${source.asWritten(source.path)} looks like ${importer.description}, but holds nothing that can be imported`;
    throw refusal(summary);
  }
  const sent = await sendImported(client, name ?? defaultSuiteName(source.path, imported), imported);
  return { ...sent, kind: importer.description, skipped };
}

function importContext(client: CoordinatorClient): Pick<ImportContext, "putBlob" | "importedSuites"> {
  const uploads = new Map<string, Promise<string>>();
  return {
    async putBlob(bytes) {
      if (bytes.length > MAX_BLOB_BYTES) throw new BadFile(`is larger than ${MAX_BLOB_BYTES / 2 ** 20} MiB`);
      const hash = sha256(bytes);
      const upload = uploads.get(hash) ?? client.upload(bytes);
      uploads.set(hash, upload);
      return upload;
    },
    async importedSuites() {
      const { items } = await client.suites();
      return Promise.all(items.map(({ name }) => client.suite(name)));
    },
  };
}
