import { BadFile } from "../files/bad-file.ts";
import { type PythonToken, pythonTokens } from "./python-tokens.ts";

/** The dictionary of plain strings that `source` assigns to `name`. Throws `BadFile` at anything computed. */
export function pythonDictionary(source: string, name: string, path: string): Map<string, string> {
  const tokens = pythonTokens(source);
  const start = tokens.findIndex((_, at) =>
    [name, "=", "{"].every((code, n) => isCode(tokens[at + n], code)),
  );
  if (start < 0) throw new BadFile(`${path}: has no dictionary named ${name}`);
  const entries = new Map<string, string>();
  for (let at = start + 3; !isCode(tokens[at], "}"); ) {
    const [key, colon, value, next] = tokens.slice(at, at + 4);
    if (!isPlain(key) || !isCode(colon, ":") || !isPlain(value) || !isCode(next, ",", "}")) {
      throw new BadFile(`${path}: entry ${entries.size + 1} of ${name} is not a pair of plain strings`);
    }
    entries.set(key.value, value.value);
    at += isCode(next, ",") ? 4 : 3;
  }
  return entries;
}

/** The f-string that the function `name` returns, with its slots unfilled. Throws `BadFile`. */
export function pythonTemplate(source: string, name: string, path: string): string {
  const tokens = pythonTokens(source);
  const start = tokens.findIndex(
    (token, at) => isCode(token, name) && (isCode(tokens[at - 1], "def") || isCode(tokens[at + 1], "=")),
  );
  const found = tokens.slice(start).find((token) => isCode(token, "def") || isFormatted(token));
  if (start < 0 || found?.kind !== "string") throw new BadFile(`${path}: has no f-string in ${name}`);
  return found.value;
}

function isCode(token: PythonToken | undefined, ...values: string[]): boolean {
  return token?.kind === "code" && values.includes(token.value);
}

function isFormatted(token: PythonToken): boolean {
  return token.kind === "string" && token.formatted;
}

function isPlain(token: PythonToken | undefined): token is PythonToken & { kind: "string" } {
  return token?.kind === "string" && !token.formatted;
}
