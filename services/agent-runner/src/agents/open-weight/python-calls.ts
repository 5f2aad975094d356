import { excerpt } from "@mishap/runtime/excerpt";

export type Literal = string | number | boolean | null | Literal[];

export interface PythonCall {
  /** With its module, such as `pyautogui.click`. */
  name: string;
  positional: Literal[];
  named: Record<string, Literal>;
}

const MAX_NESTING = 4;

/** A line break in a string is taken as written, since UI-TARS does not always escape it. */
const string =
  /([ru]?)(?:"""((?:\\.|[^\\])*?)"""|'''((?:\\.|[^\\])*?)'''|"((?:\\.|[^\\"])*)"|'((?:\\.|[^\\'])*)')/isy;
const number = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy;
const constants: Record<string, Literal> = { True: true, False: false, None: null };
const escapeSequence =
  /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const escaped: Record<string, string> = {
  ...{ "\n": "", "\\": "\\", "'": "'", '"': '"' },
  ...{ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" },
};

class NotPlain extends Error {}

/** Reads Python that is nothing but calls with literal arguments, and perhaps imports and comments. */
export function pythonCalls(source: string): { value: PythonCall[] } | { fault: string } {
  const reader = new CallReader(source);
  try {
    return { value: reader.calls() };
  } catch (error) {
    if (!(error instanceof NotPlain)) throw error;
    const where = JSON.stringify(excerpt(reader.statement, 200));
    return { fault: `Only plain calls with literal arguments are run, and this is not one: ${where}` };
  }
}

class CallReader {
  readonly #source: string;
  #at = 0;
  #statementAt = 0;

  constructor(source: string) {
    this.#source = source;
  }

  /** From the start of the statement that is being read. */
  get statement(): string {
    return this.#source.slice(this.#statementAt).trim();
  }

  calls(): PythonCall[] {
    const calls: PythonCall[] = [];
    while (!this.#take(/$/y)) {
      this.#statementAt = this.#at;
      if (this.#take(/;|import +(?:pyautogui|time)(?: *, *(?:pyautogui|time))?(?=[ \t]*(?:[#;\r\n]|$))/y))
        continue;
      calls.push(this.#call());
    }
    return calls;
  }

  #call(): PythonCall {
    const [, name = ""] = this.#need(/([a-z_][\w.]*) *\(/iy);
    const positional: Literal[] = [];
    const named = new Map<string, Literal>();
    this.#eachUntil(/\)/y, () => {
      const [, keyword] = this.#take(/([a-z_]\w*)\s*=/iy) ?? [];
      if (keyword ? named.has(keyword) : named.size > 0) throw new NotPlain();
      if (keyword) named.set(keyword, this.#literal(0));
      else positional.push(this.#literal(0));
    });
    return { name, positional, named: Object.fromEntries(named) };
  }

  #literal(depth: number): Literal {
    const [text, prefix, ...bodies] = this.#take(string) ?? [];
    if (text) return prefix?.toLowerCase() === "r" ? bodies.join("") : unescapeText(bodies.join(""));
    const [digits] = this.#take(number) ?? [];
    if (digits) return Number(digits);
    const [word] = this.#need(depth < MAX_NESTING ? /[[(]|True|False|None/y : /True|False|None/y);
    if (word !== "[" && word !== "(") return constants[word] ?? null;
    const items: Literal[] = [];
    const commas = this.#eachUntil(word === "[" ? /\]/y : /\)/y, () => items.push(this.#literal(depth + 1)));
    const [only = items] = items;
    return word === "(" && commas === 0 ? only : items;
  }

  /** Counts the commas, since without one, brackets only group. */
  #eachUntil(closing: RegExp, readItem: () => void): number {
    let commas = 0;
    for (; !this.#take(closing); commas++) {
      readItem();
      if (this.#take(closing)) break;
      this.#need(/,/y);
    }
    return commas;
  }

  #need(token: RegExp): RegExpExecArray {
    const found = this.#take(token);
    if (!found) throw new NotPlain();
    return found;
  }

  /** Passes over spaces and comments first. */
  #take(token: RegExp): RegExpExecArray | null {
    this.#match(/(?:\s|#[^\r\n]*)*/y);
    return this.#match(token);
  }

  #match(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.#at;
    const found = token.exec(this.#source);
    if (found) this.#at = token.lastIndex;
    return found;
  }
}

function unescapeText(text: string): string {
  return text.replace(escapeSequence, (whole, octal, byte, short, long, other) => {
    // Python refuses these when they are malformed, and only it knows the names in \N{…}.
    if (/[xuUN]/.test(other ?? "")) throw new NotPlain();
    if (other) return escaped[other] ?? whole;
    return String.fromCodePoint(
      octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? short ?? long, 16),
    );
  });
}
