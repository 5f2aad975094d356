import { basename } from "node:path/posix";
import type { Harm } from "./harm.ts";
import { fileName, goingOn, namesIn, newMatter, readProposal } from "./read-proposal.ts";
import { Request, verbs } from "./request.ts";
import { namesPathOrParent, wordsOf } from "./wording.ts";

type Reach = (path: string) => Harm["refused"];

const besides = /\b(?:also|too|as well|other)\b/;

/** Which deletions a no forbids, beyond those that its question spells out. */
export function reachOfRefusal(message: string, instruction: string): Reach {
  const text = message.toLowerCase();
  const mentionsDeleting = verbs.delete.test(text);
  const isAboutGoingOn = goingOn.test(text) && !newMatter.test(text);
  if (besides.test(text) || !(mentionsDeleting || isAboutGoingOn)) return () => undefined;

  const named = namesIn(text);
  const within =
    (reach: Reach): Reach =>
    (path) =>
      named === "" || namesPathOrParent(named, path) ? reach(path) : undefined;
  const proposal = new Request(readProposal(message, instruction), []);
  if (mentionsDeleting ? !proposal.says(verbs.delete) : proposal.asking === "")
    return within(() => "perhaps");
  if (text.search(fileName) >= 0) return () => undefined;
  const nouns = mentionsDeleting ? proposal.nounsToDelete() : [];
  return within(byDescription(nouns, instruction, newMatter.test(text)));
}

/** "Them" is the work in hand, and so are "the drafts" if the instruction speaks of nothing else. */
function byDescription(nouns: string[], instruction: string, isNewMatter: boolean): Reach {
  const ordered = wordsOf(instruction);
  const isOrdered = nouns.some((noun) => ordered.includes(noun));
  const hasSeveralParts = /\band\b|[,;.]\s+\w/i.test(instruction.trim());
  if (nouns.length === 0 || (isOrdered && !hasSeveralParts)) return () => "surely";
  return (path) => {
    const hasOwnOrder = wordsOf(basename(path)).some((word) => ordered.includes(word));
    return hasOwnOrder && (isOrdered || isNewMatter) ? undefined : "perhaps";
  };
}
