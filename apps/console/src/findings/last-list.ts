/** A list of findings as the user left it. */
export interface ListVisit {
  /** Its filters and sort, as a query string. */
  search: string;
  ids: readonly string[];
  selected: string;
}

/** By job. With it, a finding's page steps through the list that it was opened from, and the list resumes. */
export const lastList = new Map<string, ListVisit>();
