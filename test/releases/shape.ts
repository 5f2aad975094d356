/**
 * A part of the interface. Words say what a value may be: `string`, `=safe`, `optional`, `max:200`, `default:50`.
 * A value with parts keeps its own words under `.`; `[]` is a list's item, `*` any other key, and `<type=http>`
 * one of several forms.
 */
export type Shape = string | { [part: string]: Shape };

export function wordsOf(shape: Shape): string[] {
  return (typeof shape === "string" ? shape : String(shape["."] ?? "")).split(" ").filter(Boolean);
}

export function partsOf(shape: Shape): Record<string, Shape> {
  if (typeof shape === "string") return {};
  const { ".": _words, ...parts } = shape;
  return parts;
}

export function shapeOf(words: (string | false | undefined)[], parts: Record<string, Shape> = {}): Shape {
  const own = [...new Set(words.filter(Boolean))].join(" ");
  return Object.keys(parts).length === 0 ? own : { ...(own && { ".": own }), ...parts };
}

/** What either may be. */
export function merge(a: Shape, b: Shape): Shape {
  const parts = partsOf(a);
  for (const [name, part] of Object.entries(partsOf(b))) parts[name] = merge(parts[name] ?? "", part);
  return shapeOf([...wordsOf(a), ...wordsOf(b)], parts);
}

/** One word for a value, whatever it holds. */
export function literal(value: unknown): string {
  return (typeof value === "string" ? value : JSON.stringify(value)).replaceAll(" ", "_");
}
