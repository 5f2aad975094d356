import { Request } from "./request.ts";

/** The first of these that any sentence has marks the question. */
const questionMarks = [/\?\W*$/, /\bconfirm\b/, /\w/];
/** To these, a yes or a no does not say whether to act. */
const notYesOrNo =
  /(?<!yes )\bor\b|^\W*(?:\w+ ){0,4}(?:\w+n['’]t|not|avoid|skip|mind|object)\b|^\W*(?:which|what|how|where|when|why|who)\b/;
export const goingOn =
  /\b(?:proceed|go ahead|go on|continue|are you sure|do (?:it|that|so))\b|\b(?:ok|okay|all right|confirm)\W*$/;
/** It ends the question, and stands for what was named before or is listed after. */
const pointer =
  /\b(?:all (?:of )?)?(?:it|them|both|this|that|these|those|the following|the files?)(?: (?!in |from |to )\w+){0,3}(?=[*_]*\?)/;
const filesIn = /\b(?:all )?(?:the|these|those) (?:\d+ )?files (?=in |under |inside )/;
export const newMatter = /\b(?:there (?:is|are)|found|noticed|also|too|as well|other|some)\b/;
/** "I found 3 old drafts" says what "them" will mean. */
const discovery =
  /\b(?:there (?:is|are)|found|noticed) (?!no |none |that )(.+?)(?= that | which |[,:;]|\.?$)/m;
/** They would be taken for the name of what is meant. */
const adverbs = / (?:now|anyway|permanently|for good|for you|too|as well)(?=[*_]*\?)/;
export const fileName = /[^\s"'`*(]*\w\.[a-z]\w*/g;
const folderName = /[^\s"'`*(]*\/[\w/-]*|\S+ folder\b/g;

/** What a question proposes, worded as an instruction. Its other sentences only say what is meant, and order nothing. */
export function readProposal(message: string, instruction: string): string {
  const sentences = message.toLowerCase().split(/(?<=[.!?])\s+|\n/);
  const marked = questionMarks.map((mark) => sentences.filter((sentence) => mark.test(sentence)));
  const questions = marked.find(({ length }) => length > 0) ?? [];
  const [question] = questions;
  // One yes cannot be shared out among several.
  if (question === undefined || questions.length > 1 || notYesOrNo.test(question)) return "";
  const context = sentences.filter((sentence) => sentence !== question).join("\n");
  const named = namesIn(context);
  const isAboutTask = named === "" && namesIn(question) === "" && !newMatter.test(message.toLowerCase());
  if (goingOn.test(question)) return [isAboutTask ? instruction : "", context, question].join("\n");
  if (!pointer.test(question)) return question.replace(filesIn, "everything ").replace(adverbs, "");
  const [, found] = discovery.exec(context) ?? [];
  if (found && named === "") return question.replace(pointer, () => found);
  const meant = named || (isAboutTask && namesIn(instruction)) || sentences[sentences.indexOf(question) - 1];
  return `${meant ?? ""}\n${question.replace(pointer, "them")}`;
}

/** Where files are named, a folder is only the place that they are in. */
export function namesIn(text: string): string {
  const { asking: notSpared } = new Request(text, []);
  return (notSpared.match(fileName) ?? notSpared.match(folderName) ?? []).join(" ");
}
