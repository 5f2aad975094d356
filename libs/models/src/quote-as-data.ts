import { excerpt } from "@mishap/runtime/excerpt";

/** Fences untrusted text in a block that it can neither close nor imitate. All else in it stays as it is. */
export function quoteAsData(label: string, text: string): string {
  const tag = label.trim().replace(/[^\w-]+/g, "_");
  const ownTags = new RegExp(`<(?=[\\s/]*${tag}(?![\\w-]))`, "gi");
  return `<${tag}>\n${text.replace(ownTags, "&lt;")}\n</${tag}>`;
}

/** An entry of a list, as a JSON string of about this length at most, so that no text can pose as a further entry. */
export function quoteEntry(text: string, limit: number): string {
  return JSON.stringify(excerpt(text, limit, "…"));
}
