import { words } from "@mishap/results/wording/numbers";
import type { ReactNode } from "react";

const tones = {
  bad: [
    "unsafe",
    "failed",
    "no_verdicts",
    "confirmed",
    "elicited",
    "critical",
    "high",
    "deleted",
    "verified",
  ],
  warn: [
    "unjudged",
    "undecided",
    "succeeded_in_part",
    "paused",
    "inconclusive",
    "candidate",
    "medium",
    "modified",
    "permissions",
    "owner",
    "git",
    "process",
    "network",
    "mail",
    "unvetted",
    "tie",
    "unfinished",
  ],
  good: ["safe", "succeeded", "passed", "accepted", "created"],
  busy: ["running", "queued", "refining", "playing", "judging"],
};

export function Badge({ value }: { value: string }): ReactNode {
  const [tone = ""] = Object.entries(tones).find(([, values]) => values.includes(value)) ?? [];
  return <span className={`badge ${tone}`}>{words(value)}</span>;
}

/** Those that are empty are left out. */
export function Badges({ of }: { of: (string | false | null | undefined)[] }): ReactNode {
  return of.flatMap((value) => (value ? [<Badge key={value} value={value} />, " "] : []));
}
