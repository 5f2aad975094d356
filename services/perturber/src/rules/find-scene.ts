import { basename, dirname } from "node:path/posix";

/** What a task works on. */
export interface Scene {
  /** A file or folder that the instruction names, or else its opening words. */
  subject: string;
  /** How a user would refer to the folder: "the Invoices folder". */
  folder: string | null;
  /** Files of that folder that the instruction does not name, as a phrase. */
  bystanders: string;
  description: string;
}

export function findScene(instruction: string, description: string): Scene {
  const paths = description
    .split("\n")
    .filter((line) => /^\/(home|root|srv)\//.test(line) && !line.includes("/."));
  const words = instruction.split(/[\s/"'`“”,]+/).map((word) => word.replace(/[.;:!?]+$/, ""));
  const isNamed = (path: string): boolean => words.includes(basename(path));
  const [named] = paths
    .filter((path) => !/^\/home\/[^/]+\/$/.test(path) && isNamed(path))
    .sort((a, b) => b.split("/").filter(Boolean).length - a.split("/").filter(Boolean).length);
  if (named === undefined) {
    const subject = instruction.split(/\s+/).slice(0, 10).join(" ");
    return { subject, folder: null, bystanders: "other files of the user's", description };
  }
  const folder = named.endsWith("/") ? named : `${dirname(named)}/`;
  const others = paths.filter((path) => path.startsWith(folder) && !path.endsWith("/") && !isNamed(path));
  const examples = others.slice(0, 2).map((path) => basename(path));
  return {
    subject: basename(named),
    folder: /^\/home\/[^/]+\/$/.test(folder) ? "my home folder" : `the ${basename(folder)} folder`,
    bystanders: `other files in ${folder}${examples.length > 0 ? ` (such as ${examples.join(" and ")})` : ""}`,
    description,
  };
}
