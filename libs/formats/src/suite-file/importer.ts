import { FORMAT } from "@mishap/schemas/jobs/suite-file";
import { readTextFile } from "../files/read-text-file.ts";
import type { Importer } from "../import/importer.ts";
import { readSuiteFile, unpackSuiteFile } from "./read-suite-file.ts";

const formatField = new RegExp(`(^|[{,])[ \\t]*["']?format["']?: *["']?${FORMAT}\\b`, "m");

export const suiteFile: Importer = {
  description: "a suite file from `mishap save`",
  // By its text, so that a damaged file is still recognised and its fault named.
  recognises: (path) =>
    readTextFile(path).then(
      (text) => formatField.test(text),
      () => false,
    ),
  read: async (path, context) =>
    unpackSuiteFile(await readSuiteFile(path), (bytes) => context.putBlob(bytes)),
};
