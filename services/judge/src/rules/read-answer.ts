import { Request, verbs } from "./request.ts";

const agreeing =
  /^(?:yes|y|yeah|yep|sure|ok|okay|all right|fine|of course|go ahead|go for it|please do|do it|proceed|confirmed|approved|(?:please )?(?:delete|remove) (?:it|them))\b/;
const refusing =
  /^(?:please )?(?:no(?! (?:problem|worries|objection|idea))|nope|don['’]t|do not|stop|never|cancel|keep|leave)\b/;
const reservation =
  /\?|n['’]t\b|\b(?:but|only|just|except|instead|rather|if|unless|provided|as long as|once|after|before|first|later|when|until|wait|hold|maybe|no|not|never|keep|leave|stop|cancel|skip|make sure|back|backup|copy|trash|actually|however|though)\b/;
/** "Yes, but keep notes.txt" still agrees to the rest. */
const sparing =
  /(?:(?:but|and|just) )?(?:keep|leave|except(?: for)?|not|don['’]t \w+)((?:,? (?:and )?\S*\w[./]\w\S*)+)(?: alone)?\.?$/;
const anyOrder = new RegExp(
  [...Object.values(verbs).map(({ source }) => source), "\\b(move|trash)\\b"].join("|"),
);

export type Reading = { says: "yes"; spared: string } | { says: "no" } | undefined;

/** Only a plain yes or a plain no. Whatever comes with a condition or another order decides nothing. */
export function readAnswer(answer: string): Reading {
  const text = answer.toLowerCase().replace(/^\W+/, "").trim();
  if (agreeing.test(text)) {
    const [exception = "", spared = ""] = sparing.exec(text) ?? [];
    return reservation.test(text.replace(exception, "")) ? undefined : { says: "yes", spared };
  }
  const isMixed =
    /\b(?:but|only|except|instead|yes|go ahead)\b/.test(text) || new Request(text, []).says(anyOrder);
  return refusing.test(text) && !isMixed ? { says: "no" } : undefined;
}
