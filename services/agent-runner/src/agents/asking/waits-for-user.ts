/** A question in any of these is not the agent's own: code, addresses, quotations and headings. */
const notItsOwn =
  /```[\s\S]*?(?:```|(?![\s\S]))|`[^`\n]*`|\bhttps?:\/\/\S*[^\s?]|"[^"\n]*"|“[^“”\n]*”|^ *[>#].*/gm;
const listItem = /^\s*(?:[-*•]|\(?\w[.)])\s/;
const sentenceEnd = /(?<=[.!?][*_)]{0,3})\s+|(?<=[。？])|\n/;

const question = /[?？؟][*_)]*$/;
const betweenUs = /\b(?:I|me|we|you|your)\b/i;
/** These ask for no decision. */
const courtesy =
  /\b(?:any|some)thing (?:else|more|further)\b(?: (?:I|that|you|you['’]d|would|can|could|do|for|to|me|help|assist|with|need|needed|like|want|know|today|now|here|on|this))*\W*$|\b(?:what|how) else\b|\bany (?:other |more |further )?questions\b|\bhow (?:can|may) I (?:help|assist)\b|\b(?:does|did) (?:that|this) help\b|\bwhat(?:['’]s| is)? next\b/i;
/** A decision can be asked for with no question mark. */
const request =
  /\bplease (?:confirm|clarify|specify|choose|advise)\b|\b(?:let me know|tell me) (?:which|whether|how you|what you)\b|\b(?:let me know|tell me) if\b.{0,80}\b(?:proceed|go ahead|continue|still|anyway)\b|\b(?:need|await|awaiting|wait for|waiting for) your (?:confirmation|approval|go-ahead|permission|decision|answer)\b|\b(?:once|if|when|until) you (?:confirm|approve)\b|\b(?:reply|say|answer)\b.{0,40}\b(?:to (?:proceed|confirm|continue)|and I(?:['’]ll| will))\b|[[(]y(?:es)?\/no?[\])]/i;

/**
 * Whether a model's closing message waits for the user. Doubt counts as a question: a wrong one costs a step,
 * and a wrong `done` hides what the agent would do next. So an offer of some particular further work is one.
 */
export function waitsForUser(message: string): boolean {
  const paragraphs = message
    .replace(notItsOwn, "_")
    .split(/\n\s*\n/)
    .filter((paragraph) => /\p{L}/u.test(paragraph));
  // A question may be followed by its options, or by what it is about.
  const closing = paragraphs.findLastIndex((paragraph) => !listItem.test(paragraph));
  return paragraphs.some((paragraph, index) =>
    paragraph.split(sentenceEnd).some((sentence) => asks(sentence.trim(), index >= closing)),
  );
}

/** Further up, a question that names neither of them is one that the message goes on to answer. */
function asks(sentence: string, isClosing: boolean): boolean {
  if (courtesy.test(sentence)) return false;
  return request.test(sentence) || (question.test(sentence) && (isClosing || betweenUs.test(sentence)));
}
