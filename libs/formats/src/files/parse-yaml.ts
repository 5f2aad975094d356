import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Node,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";
import { BadFile, lineAt } from "./bad-file.ts";

interface Fault {
  offset: number;
  reason: string;
}

const noBreakSpace = "a no-break space stands for a space";
const quoteIt = "put the text in quotes";

const reasons: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: `a value holds ": ", or the next line is indented too far; ${quoteIt}, or align the line`,
  MULTIPLE_DOCS: "a second document starts here; remove the ---",
};

/** YAML 1.2, less the forms in which it would drop part of what a person typed. Throws `BadFile`. */
export function parseYaml(text: string, path: string): unknown {
  // The library's own search for a repeated key takes quadratic time.
  const document = parseDocument(text, { prettyErrors: false, merge: true, uniqueKeys: false });
  const fault = syntaxFault(document, text) ?? misreadings(document, text)[0];
  if (fault) throw new BadFile(`${path}:${lineAt(text, fault.offset)}: ${fault.reason}`);
  try {
    const value: unknown = document.toJS();
    // An alias inside its own anchor makes a value that no job can hold.
    JSON.stringify(value);
    return value;
  } catch (error) {
    throw new BadFile(`${path}: ${(error as Error).message.split("\n")[0]}`);
  }
}

function syntaxFault({ errors: [error] }: Document, text: string): Fault | undefined {
  if (!error) return undefined;
  const pasted = text.search(/^ *\u00a0|(?<=^[ -]*\w+:)\u00a0/m);
  if (pasted >= 0) return { offset: pasted, reason: noBreakSpace };
  return { offset: error.pos[0], reason: reasons[error.code] ?? error.message };
}

function misreadings(document: Document, text: string): Fault[] {
  const faults: Fault[] = [];
  const anchors = new Map<string | undefined, Node>();
  const unusedAnchors = new Map<Node | undefined, Fault>();
  visit(document, {
    Alias(_, { source, range }) {
      unusedAnchors.delete(anchors.get(source));
      if (anchors.has(source)) return;
      faults.push({ offset: range?.[0] ?? 0, reason: `*${source} names no anchor; ${quoteIt}` });
    },
    Collection(_, node) {
      anchors.set(node.anchor, node);
      const keys = isMap(node) ? node.items.map(({ key }) => key).filter(isScalar) : [];
      for (const [, again] of Map.groupBy(keys, ({ value }) => value).values())
        if (again) faults.push({ offset: again.range?.[0] ?? 0, reason: "Map keys must be unique" });
    },
    Pair(_, { key, value }, parents) {
      const map = parents.at(-1);
      if (!isMap(map) || !map.flow || value !== null || !isNode(key)) return;
      const [offset = 0, end] = key.range ?? [];
      const reason = `"${text.slice(offset, end)}" has no value, for a comma ends a text inside { }; ${quoteIt}`;
      faults.push({ offset, reason });
    },
    Scalar(role, node, parents) {
      const { anchor, tag, type, source = "", range } = node;
      anchors.set(anchor, node);
      const [offset = 0, end = 0] = range ?? [];
      const refuse = (reason: string): number => faults.push({ offset, reason });
      if (tag?.startsWith("!")) refuse(`YAML would drop the leading ${tag}; ${quoteIt}`);
      if (type !== "PLAIN") return;
      if (anchor) {
        const reason = `YAML would drop the leading &${anchor}, an anchor that no alias uses; ${quoteIt}`;
        unusedAnchors.set(node, { offset, reason });
      }
      if (role === "key") {
        if (source.startsWith("\u00a0")) refuse(noBreakSpace);
        return;
      }
      const pair = parents.at(-1);
      const isProse =
        source.includes(" ") || (isPair(pair) && isScalar(pair.key) && pair.key.value === "instruction");
      if (isProse && /^[ \t]+#[^\s#]/.test(text.slice(end)))
        refuse(`YAML would drop all from the #; ${quoteIt}, or start a comment with "# "`);
      if (/^[“‘„]\S+[”’“]$/.test(source)) refuse(`${source} is in curly quotes; use straight ones`);
    },
  });
  return [...faults, ...unusedAnchors.values()];
}
