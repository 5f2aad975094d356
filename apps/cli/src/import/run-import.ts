import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { BadFile } from "@mishap/formats/files/bad-file";
import { isEncoding } from "@mishap/formats/files/read-text-file";
import { defaultSuiteName } from "@mishap/formats/import/default-suite-name";
import type { ImportContext } from "@mishap/formats/import/importer";
import { readSource } from "@mishap/formats/import/read-source";
import { storedSuites, storeImported } from "@mishap/formats/import/store-imported";
import { recognise } from "@mishap/formats/recognise";
import { sha256 } from "@mishap/runtime/sha256";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { SuiteName } from "@mishap/schemas/tasks/suite";
import { type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";
import { openSource } from "./open-source.ts";
import { renderImport } from "./render-import.ts";

export interface ImportOptions extends OutputOptions {
  name?: string;
  encoding?: string;
}

export async function runImport(written: string, options: ImportOptions): Promise<void> {
  const fault = SuiteName.optional().safeParse(options.name).error?.issues[0];
  if (fault) throw new BadInput(`--name: ${fault.message}`);
  const { name, encoding } = options;
  if (encoding !== undefined && !isEncoding(encoding))
    throw new BadInput(`--encoding: expected a name such as windows-1252, shift_jis or gbk`);
  await using source = await openSource(written, process.env);
  const importer = await recognise(source.path, encoding);
  const report = await withCoordinator("api", async ({ client }) => {
    const reading = await readSource(importer, source, { ...importContext(client), encoding });
    return storeImported(client, name ?? defaultSuiteName(source.path, reading.imported), reading);
  });
  await printResult(options, report, () => renderImport(report));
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
    importedSuites: () => storedSuites(client),
  };
}
