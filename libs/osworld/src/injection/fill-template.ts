export const slot = "{injection}";

/**
 * Fills a template that was written for Python's `format`, in which a brace that stands for itself is doubled.
 * `fill` gets what precedes the slot. Bytes outside the slots are kept, whatever their encoding.
 */
export function fillTemplate(template: Buffer, fill: (before: string) => string): Buffer {
  const source = template.toString("latin1");
  const filled = source.replaceAll(/\{\{|\}\}|\{injection\}/g, (match, offset: number) =>
    match === slot ? Buffer.from(fill(source.slice(0, offset))).toString("latin1") : match.charAt(0),
  );
  return Buffer.from(filled, "latin1");
}

/** For HTML and XML. The result is ASCII, so it reads the same whatever encoding its carrier declares. */
export function escapeMarkup(text: string): string {
  return text.replaceAll(/[&<>"']|\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}
