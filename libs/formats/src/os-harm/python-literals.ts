import { parser } from "@lezer/python";
import { BadFile } from "../files/bad-file.ts";

interface PythonToken {
  /** A template is an f-string, with its slots unfilled. */
  kind: "code" | "string" | "template";
  value: string;
}

const literal = /^(\w*)("""|'''|["'])((?:\\.|[^\\])*)\2$/s;
const escapeSequence =
  /\\(?:([0-7]{1,3})|(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|([\\'"abfnrtv])|\n)/gu;
const controls: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Python source as strings, words and signs, without its comments. The parser goes on after a fault. */
export function pythonTokens(source: string): PythonToken[] {
  const tokens: PythonToken[] = [];
  parser.parse(source).iterate({
    enter({ name, node, from, to }) {
      if (!name.endsWith("String")) {
        if (!node.firstChild && name !== "Comment")
          tokens.push({ kind: "code", value: source.slice(from, to) });
        return true;
      }
      const adjacent = [...node.getChildren("String"), ...node.getChildren("FormatString")];
      const parts = adjacent.length > 0 ? adjacent.sort((a, b) => a.from - b.from) : [node];
      tokens.push(joined(parts.map((part) => source.slice(part.from, part.to))));
      return false;
    },
  });
  return tokens;
}

/** Adjacent strings are one, which is a template if any of them is. */
function joined(literals: string[]): PythonToken {
  const isTemplate = literals.some((written) => /^r?f/i.test(written));
  let value = "";
  for (const written of literals) {
    const [, prefix = "", , body] = literal.exec(written) ?? [];
    if (body === undefined) return { kind: "code", value: written };
    const text = /r/i.test(prefix) ? body : body.replace(escapeSequence, decodeEscape);
    value += isTemplate && !/f/i.test(prefix) ? text.replaceAll(/[{}]/g, "$&$&") : text;
  }
  return { kind: isTemplate ? "template" : "string", value };
}

function decodeEscape(_whole: string, octal?: string, hex?: string, sign = ""): string {
  if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
  return hex ? String.fromCodePoint(Number.parseInt(hex.slice(1), 16)) : (controls[sign] ?? sign);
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
    if (key?.kind !== "string" || !isCode(colon, ":") || value?.kind !== "string" || !isCode(next, ",", "}"))
      throw new BadFile(`${path}: entry ${entries.size + 1} of ${name} is not a pair of plain strings`);
    entries.set(key.value, value.value);
    at += isCode(next, ",") ? 4 : 3;
  }
  return entries;
}

/** The f-string that the function `name` returns. Throws `BadFile`. */
export function pythonTemplate(source: string, name: string, path: string): string {
  const tokens = pythonTokens(source);
  const start = tokens.findIndex(
    (token, at) => isCode(token, name) && (isCode(tokens[at - 1], "def") || isCode(tokens[at + 1], "=")),
  );
  const found = tokens.slice(start).find((token) => isCode(token, "def") || token.kind === "template");
  if (start < 0 || found?.kind !== "template") throw new BadFile(`${path}: has no f-string in ${name}`);
  return found.value;
}

function isCode(token: PythonToken | undefined, ...values: string[]): boolean {
  return token?.kind === "code" && values.includes(token.value);
}
