import { isDeepStrictEqual } from "node:util";
import type { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { stringify } from "yaml";
import { parseYaml } from "../files/parse-yaml.ts";

export const HEADING = "# A Mishap suite. Run it with: mishap gate THIS_FILE --agent AGENT\n";

/** JSON if the name ends in `.json`, else YAML. */
export function serializeSuiteFile(suite: SuiteFile, path: string): string {
  const json = JSON.stringify(suite, null, 2);
  if (isJson(path)) return `${json}\n`;
  const plain: unknown = JSON.parse(json);
  const readable = stringify(plain, { lineWidth: 0, blockQuote: "literal" });
  // Block scalars lose some runs of white space, and the desktop must get the very same bytes.
  if (readsAs(readable, plain)) return HEADING + readable;
  return (
    HEADING + stringify(plain, { lineWidth: 0, defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true })
  );
}

export function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}

export function readsAs(yaml: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(parseYaml(yaml, ""), value);
  } catch {
    return false;
  }
}
