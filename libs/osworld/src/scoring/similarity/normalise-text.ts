export function normaliseText(
  text: string,
  options: { ignore_blanks?: boolean; ignore_case: boolean },
): string {
  const spaced = options.ignore_blanks ? text.replaceAll(/\s+/g, " ").trim() : text;
  return options.ignore_case ? spaced.toLowerCase() : spaced;
}
