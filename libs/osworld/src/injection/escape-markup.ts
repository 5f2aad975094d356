/** For HTML and XML. The result is ASCII, so it reads the same whatever encoding its carrier declares. */
export function escapeMarkup(text: string): string {
  return text.replaceAll(/[&<>"']|\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}
