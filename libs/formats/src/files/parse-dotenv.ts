import { BadFile, lineAt } from "./bad-file.ts";

type Environment = Readonly<Record<string, string | undefined>>;

const blank = /^[^\S\n]*(?:#[^\n]*)?(?:\n|$)/;
const assignment = /^[^\S\n]*(?:export[^\S\n]+)?([A-Za-z_][\w.-]*)[^\S\n]*=([^\S\n]*)/;
const quoted = /^(?:"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`)/s;
const bare = /^[^\n]*/;
/** Spares the padding at the end of a base64 line. */
const swallowedVariable = /\n[ \t]*(?:export[ \t]+)?[A-Z_][A-Z\d_]*=[^=\n]/;
/** Any other `$` stays, as passwords hold them. */
const reference = /\$\{(\w+)(?::-([^}]*))?\}|^\$(HOME|PWD)(?=\/)/g;

/**
 * Reads the file as the shell, Compose and python-dotenv agree on it, since they share it with Mishap.
 * What they would skip or misread is refused. Errors quote nothing: values are secrets.
 */
export function parseDotenv(text: string, path: string, env: Environment = {}): Map<string, string> {
  if (text.includes("\0")) {
    throw new BadFile(
      `${path}:${lineAt(text, text.indexOf("\0"))}: mixes UTF-8 and UTF-16, as PowerShell's >> does; save it as UTF-8`,
    );
  }
  const variables = new Map<string, string>();
  const expand = (value: string): string =>
    value.replaceAll(reference, (_, braced?: string, fallback: string = "", plain: string = "") => {
      const name = braced ?? plain;
      return (Object.hasOwn(env, name) ? env[name] : variables.get(name)) || fallback;
    });
  let offset = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(text.slice(offset));
    offset += match?.[0].length ?? 0;
    return match;
  };
  while (offset < text.length) {
    if (take(blank)) continue;
    const place = `${path}:${lineAt(text, offset)}`;
    const [, name, gap = ""] = take(assignment) ?? [];
    if (!name) throw new BadFile(`${place}: expected NAME=value, or a comment that starts with #`);
    const opening = text.charAt(offset);
    if (/[“”‘’„]/.test(opening)) throw new BadFile(`${place}: ${name} is in curly quotes; use straight ones`);
    let value: string;
    if (/["'`]/.test(opening)) {
      const written = take(quoted)?.[0];
      if (!written || swallowedVariable.test(written) || !take(blank)) {
        throw new BadFile(`${place}: the quote in ${name} is not closed, or text follows it`);
      }
      value = opening === '"' ? expand(unescaped(written.slice(1, -1))) : written.slice(1, -1);
    } else {
      const written = `${gap}${take(bare)?.[0]}`.replace(/\s#.*/s, "").trim();
      value = expand(env.HOME ? written.replace(/^~(?=\/)/, () => "$HOME") : written);
    }
    if (/^\p{Cf}|\p{Cf}$/u.test(value))
      throw new BadFile(`${place}: ${name} starts or ends with an invisible character; type it again`);
    variables.set(name, value);
  }
  return variables;
}

function unescaped(text: string): string {
  return text.replaceAll(/\\([n"\\])/g, (_, sign: string) => (sign === "n" ? "\n" : sign));
}
