import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { BadFile } from "@mishap/formats/files/bad-file";
import type { EarlierImports, ImportContext } from "@mishap/formats/import/importer";
import { sha256 } from "@mishap/runtime/sha256";

/** The coordinator's limit. */
const largestBlobMiB = 256;

export function importContext(client: CoordinatorClient): Pick<ImportContext, "putBlob"> & EarlierImports {
  const uploads = new Map<string, Promise<string>>();
  return {
    async putBlob(bytes) {
      if (bytes.length > largestBlobMiB * 2 ** 20) throw new BadFile(`is larger than ${largestBlobMiB} MiB`);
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
