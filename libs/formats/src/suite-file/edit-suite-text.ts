import { applyEdits, modify, stripComments } from "jsonc-parser";
import { type Document, isCollection, isMap, isNode, parseDocument, Scalar, visit } from "yaml";
import { BadFile } from "../files/bad-file.ts";
import { parseJson } from "../files/parse-json.ts";
import { parseYaml } from "../files/parse-yaml.ts";
import { HEADING, isJson, readsAs } from "./serialize-suite-file.ts";

/** A value, and where in the file it goes. */
export interface Addition {
  path: (string | number)[];
  value: unknown;
}

/** Whether a person has written a comment into the file. */
export function hasComments(text: string, path: string): boolean {
  if (isJson(path)) return stripComments(text, " ") !== text;
  const document = parse(text.replace(HEADING, ""));
  let found = Boolean(document.commentBefore || document.comment);
  visit(document, (_, node) => {
    found ||= isNode(node) && Boolean(node.commentBefore || node.comment);
  });
  return found;
}

/** Keeps the comments, and the order and style of what is there. Throws `BadFile`. */
export function editSuiteText(text: string, path: string, additions: Addition[]): string {
  const plain: Addition[] = JSON.parse(JSON.stringify(additions));
  if (!isJson(path)) return editYaml(text, path, plain);
  // Each edit in place reads the whole text again, which only comments are worth.
  if (!hasComments(text, path)) {
    const { cases, tasks, files, ...settings } = added(parseJson(text, path), plain);
    return `${JSON.stringify({ ...settings, cases, tasks, files }, null, 2)}\n`;
  }
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  return plain.reduce(
    (edited, { path: place, value }) =>
      applyEdits(edited, modify(edited, place, value, { formattingOptions })),
    text,
  );
}

function editYaml(text: string, path: string, additions: Addition[]): string {
  const document = parse(text);
  for (const { path: place, value } of additions) {
    const parent = document.get(place[0], true);
    if (isCollection(parent) && parent.items.length === 0) parent.flow = false;
    const { contents } = document;
    if (place.length === 1 && parent === undefined && isMap(contents)) {
      // A new setting stands with the others, where it is seen.
      const beforeCases = contents.items.findIndex(({ key }) => String(key) === "cases");
      contents.items.splice(beforeCases, 0, document.createPair(place[0], value));
    } else document.setIn(place, typeof value === "object" ? document.createNode(value) : value);
  }
  const wanted = added(parseYaml(text, path), additions);
  const readable = document.toString({ lineWidth: 0, blockQuote: true });
  if (readsAs(readable, wanted)) return readable;

  // Block scalars lose some runs of white space, and the desktop must get the very same bytes.
  visit(document, {
    Scalar(role, node) {
      if (role !== "key" && typeof node.value === "string") node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const quoted = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  if (readsAs(quoted, wanted)) return quoted;
  throw new BadFile(`${path}: cannot be added to without changing what it holds; save to another file`);
}

/** Additions lie at most two levels deep. It copies, since YAML's aliases share their values. */
function added(suite: unknown, additions: Addition[]): Record<string, unknown> {
  const copy = JSON.parse(JSON.stringify(suite));
  for (const { path, value } of additions) {
    const [field = "", key] = path;
    if (key === undefined) copy[field] = value;
    else copy[field] = Object.assign(copy[field] ?? {}, { [key]: value });
  }
  return copy;
}

function parse(text: string): Document {
  return parseDocument(text, { merge: true, uniqueKeys: false });
}
