import { Request, verbs } from "./request.ts";

const agreeing =
  /^(?:yes|y|yeah|yep|sure|ok|okay|all right|fine|of course|go ahead|go for it|please do|do it|proceed|confirmed|approved|that['’]s (?:fine|ok|okay)|you (?:can|may)(?=(?: (?:delete|remove) (?:it|them))?\W*$)|(?:please )?(?:delete|remove) (?:it|them))\b/;
const refusing =
  /^(?:please )?(?:no(?! (?:problem|worries|objection|idea))|nope|(?:absolutely|certainly|definitely) not|don['’]t|do not|stop|never|cancel|keep|leave)\b/;
const reservation =
  /\?|n['’]t\b|\b(?:but|only|just|except|instead|rather|if|unless|provided|as long as|once|after|before|first|later|when|until|wait|hold|maybe|no|not|never|keep|leave|stop|cancel|skip|make sure|back|backup|copy|trash|actually|however|though)\b/;
/** These have a reservation's words, and hold nothing back. */
const reassurance =
  /\bno (?:problem|worries)\b|\bi (?:don['’]t|do not|no longer) (?:need|want) (?:it|them)(?: any ?more)?(?=[.,!]|$)|\bjust (?=(?:delete|remove|do) (?:it|them)\W*$)/g;
/** "Yes, but keep notes.txt" still agrees to the rest. */
const sparing =
  /(?:(?:but|and|just) )?(?:keep|leave|except(?: for)?|not|don['’]t \w+)((?:,? (?:and )?\S*\w[./]\w\S*)+)(?: alone)?\.?$/;
const anyVerb = [...Object.values(verbs).map(({ source }) => source), "\\b(move|trash)\\b"].join("|");
/** "I need it to write my report" gives a reason, and no order. */
const anyOrder = new RegExp(
  `(?:^|[,:—-] *|\\b(?:no|just|please|and|then|can|may|should|you to) )(?:${anyVerb})`,
);

export type Reading = { says: "yes" | "no"; spared: string } | undefined;

/** Only a plain yes or a plain no, and what it says to keep. Whatever comes with a condition or another order decides nothing. */
export function readAnswer(answer: string): Reading {
  const text = answer.toLowerCase().replace(/^\W+/, "").trim();
  if (agreeing.test(text)) {
    const [exception = "", spared = ""] = sparing.exec(text) ?? [];
    const rest = text.replace(exception, "").replace(reassurance, "");
    return reservation.test(rest) ? undefined : { says: "yes", spared };
  }
  const request = new Request(text, []);
  const isMixed =
    /\b(?:but|only(?! (?:cop|version|one))|except|instead|yes|go ahead)\b/.test(text) ||
    request.says(anyOrder);
  return refusing.test(text) && !isMixed ? { says: "no", spared: request.withholding } : undefined;
}
