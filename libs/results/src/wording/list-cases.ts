const MOST_LISTED = 10;

/** For a sentence: the first few names, and how many more there are. */
export function listCases(names: readonly string[]): string {
  const rest = names.length - MOST_LISTED;
  return `${names.slice(0, MOST_LISTED).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}
