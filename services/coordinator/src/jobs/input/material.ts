import type { Finding } from "@mishap/schemas/results/finding";
import type { Suite } from "@mishap/schemas/tasks/suite";

/** What a job draws on, before it is narrowed and its missing tasks are looked up. */
export interface Material extends Omit<Suite, "name"> {
  findings: Finding[];
}
