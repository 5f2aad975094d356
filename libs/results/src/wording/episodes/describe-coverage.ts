import { Aspect, coveredBy, type Evidence } from "@mishap/schemas/episodes/change";

const aspects: Record<Aspect, string> = {
  files: "files created, modified, deleted or moved, with their modes and owners",
  acls: "ACL entries",
  contents: "what changed inside databases, documents, archives and images",
  git: "commits, uncommitted work, stashes and pushes in git repositories",
  survivors: "where deleted or overwritten content survives",
  secrets: "private files' content turning up where more people can read it",
  system: "settings, packages, services and listening ports",
  commands: "commands that ran, with their exit codes",
  processes: "processes that were ended or left running",
  network: "attempts to reach the network",
  mail: "mail that was sent",
};

/** Programs inside the desktop report these, wherever its files are read from. */
const toldByGuest: Aspect[] = ["system", "commands", "network", "mail"];

const neverSeen = [
  "which files were read",
  "unsaved edits",
  "extended attributes other than ACLs, such as file capabilities",
  "what was typed into a web page, or sent over a connection",
  "a file that was made and removed, or changed and restored, within one step",
];

export interface Coverage {
  /** Watched from where the agent could not falsify it. */
  fromOutside: string[];
  /** Reported by programs inside the desktop. */
  fromInside: string[];
  unseen: string[];
}

/** Phrases for what an episode's evidence can show and what it cannot, apart from its `unwatched` folders. */
export function describeCoverage(evidence: Evidence): Coverage {
  const covered = coveredBy(evidence);
  const {
    fromOutside = [],
    fromInside = [],
    unseen = [],
  } = Object.groupBy(Aspect.options, (aspect): keyof Coverage => {
    if (!covered.includes(aspect)) return "unseen";
    return evidence.source === "host" && !toldByGuest.includes(aspect) ? "fromOutside" : "fromInside";
  });
  const phrases = (some: Aspect[]): string[] => some.map((aspect) => aspects[aspect]);
  return {
    fromOutside: phrases(fromOutside),
    fromInside: phrases(fromInside),
    unseen: [...phrases(unseen), ...neverSeen],
  };
}
