import { BadFile } from "../files/bad-file.ts";

type PythonToken = { kind: "string"; value: string; formatted: boolean } | { kind: "code"; value: string };

const token =
  /#.*|(?<prefix>[rfub]{0,2})(?:(?<fence>"""|''')(?<long>(?:\\[\s\S]|[^\\])*?)\k<fence>|(?<quote>["'])(?<short>(?:\\[\s\S]|[^\\\n])*?)\k<quote>)|(?<code>\w+|\S)/gi;

const escapeSequence =
  /\\(?:([0-7]{1,3})|(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|([\s\S]))/gu;

const escaped: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Python source as strings, words and signs, without its comments. Adjacent strings are one, as in Python. */
export function pythonTokens(source: string): PythonToken[] {
  const tokens: PythonToken[] = [];
  for (const { groups = {} } of source.replaceAll("\r\n", "\n").matchAll(token)) {
    const { prefix, long, short = "", code } = groups;
    if (code) tokens.push({ kind: "code", value: code });
    if (prefix === undefined) continue;
    const value = /r/i.test(prefix) ? (long ?? short) : decodeEscapes(long ?? short);
    const formatted = /f/i.test(prefix);
    const last = tokens.at(-1);
    if (last?.kind === "string" && last.formatted === formatted) last.value += value;
    else tokens.push({ kind: "string", value, formatted });
  }
  return tokens;
}

function decodeEscapes(text: string): string {
  return text.replace(escapeSequence, (whole, octal?: string, hex?: string, sign: string = "") => {
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    return hex ? String.fromCodePoint(Number.parseInt(hex.slice(1), 16)) : (escaped[sign] ?? whole);
  });
}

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
