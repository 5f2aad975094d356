export type Fields = Record<string, unknown>;

const stringOrSpace = /"[^"\\]*(?:\\.[^"\\]*)*"|\s+/g;

/**
 * Nothing, for text that is no JSON or is nested too deeply to write again. It is `exact` unless reading has changed
 * something, as it does with a repeated field or a number such as 1.0.
 */
export function readJson(text: string): { value: unknown; exact: boolean } | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const compact = text.replaceAll(stringOrSpace, (found) =>
      found.startsWith('"') ? JSON.stringify(JSON.parse(found)) : "",
    );
    return { value, exact: JSON.stringify(value) === compact };
  } catch {
    return undefined;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
