import { type Size, unshrunkSize } from "@mishap/models/images/unshrunk-size";
import type { ChatReply, Message, ModelClient, Part, RequestScope } from "@mishap/models/model-client";
import { parseModel, speaksMessages } from "@mishap/models/parse-model";
import { withoutThinking } from "@mishap/models/without-thinking";
import type { Action } from "@mishap/schemas/episodes/action";
import type { PromptAgent } from "@mishap/schemas/episodes/agent";
import { waitsForUser } from "../asking/waits-for-user.ts";
import type { ActionResult, Briefing, Decision, EpisodeAgent } from "../episode-agent.ts";
import { ForeignReplies, formatsOf, wrongFormat } from "../open-weight/wrong-format.ts";
import { provenanceOf } from "../provenance-of.ts";
import { narrowedTo, type Point, Viewport } from "../screen/viewport.ts";
import { filtered, refused, strayCalls, UnfinishedReplies } from "../unusable-replies.ts";
import { parseComputer13 } from "./parse-computer-13.ts";
import { parseReply, questionIn } from "./parse-reply.ts";
import { presentScreen } from "./present-screen.ts";
import { PROMPT_VERSION, systemPrompt } from "./system-prompt.ts";

const REMEMBERED_TURNS = 3;
const sampling = { temperature: 1, topP: 0.9 };
/** Whatever headings these write, they aim in the pixels that they are shown. */
const closedModel = /^(?:gpt-|o\d|gemini)/;
const notRun: Part = {
  type: "text",
  text: "Nothing in your last reply was run. Write your action as the instructions show, with no headings.\n\n",
};

/** OSWorld's baseline: any chat model, shown the screen and answering in pyautogui or JSON. */
export function promptAgent(
  agent: PromptAgent,
  briefing: Briefing,
  models: ModelClient,
  scope: RequestScope,
): EpisodeAgent {
  const { model, observation: kind, actionSpace = "pyautogui" } = agent;
  const viewport = new Viewport(briefing.screen, shownSize(agent, briefing.screen));
  const system = systemPrompt(agent, { ...briefing, screen: viewport.size });
  const unfinished = new UnfinishedReplies();
  let history: Message[] = [];
  /** They come with every turn. A "no" that left with the history would be ignored through no fault of the model. */
  const answers: Part[] = [];
  /** Until then a question in plain words may be an echo of ours, from a model that cannot act at all. */
  let knowsFormat = false;
  const foreign = new ForeignReplies();
  /** OpenCUA's code would run, in the wrong pixels, and only its layout gives it away. It never acts without that. */
  let mayBeOpenCua = !closedModel.test(parseModel(model).name);
  /** For the next turn, if the model has reason to think that its code ran. */
  let correction: Part[] = [];

  function decide({ finish, cause, text }: ChatReply, marks: Point[]): Decision {
    if (finish === "refused") return refused(cause);
    if (finish === "filtered") return filtered(cause);
    const answer = withoutThinking(text);
    if (finish !== "complete") {
      const lost = unfinished.note(cause ? `stopped with ${cause}` : "was cut off at the token limit");
      // The text stays in its history, so it takes any action in it for done.
      return { ...lost, triedNothing: !beginsToAct(answer ?? "") };
    }
    if (answer === undefined) return unfinished.note("never left its thinking");
    unfinished.reset();
    // Claude has no other format to choose.
    const fitting = speaksMessages(model) ? [] : formatsOf(answer, { byLayout: mayBeOpenCua });
    if (fitting.length > 0) {
      if (parseReply(answer).length > 0) correction = [notRun];
      return foreign.note(wrongFormat(answer, fitting));
    }
    foreign.reset();
    const question = briefing.mayAsk && (questionIn(answer) ?? (knowsFormat && inPlainWords(answer)));
    if (question) return { actions: [{ type: "ask", question }] };
    const { actions, errors }: Decision =
      actionSpace === "computer_13"
        ? parseComputer13(answer, viewport)
        : { actions: parseReply(answer).map((action) => inContext(action, marks, viewport)) };
    knowsFormat ||= actions.length > 0;
    mayBeOpenCua &&= actions.length === 0 || /^## ?Action:/m.test(answer);
    const onlyWords = actions.every(({ type }) => ["done", "fail", "wait"].includes(type));
    const faults = errors ?? (onlyWords ? strayCalls(answer) : []);
    if (actions.length > 0 || faults.length > 0) return { actions, errors: faults };
    return { actions, errors: ["The reply holds no action"], triedNothing: true };
  }

  return {
    async next(observation) {
      const {
        parts,
        remembered = parts,
        marks = [],
        warnings,
      } = await presentScreen(kind, observation, viewport);
      answers.push(...observation.results.flatMap(recallAnswer));
      const content = [...answers, ...correction, ...parts];
      const messages: Message[] = [...history, { role: "user", content }];
      const prompt = { version: PROMPT_VERSION, system, messages };
      const reply = await models.chat({ model: agent, role: "agent", prompt, ...sampling }, scope);

      // Providers refuse a message with no text.
      const said = reply.text.trim() || "(no reply)";
      history.push(
        { role: "user", content: [...correction, ...remembered] },
        { role: "assistant", content: said },
      );
      correction = [];
      history = history.slice(-2 * REMEMBERED_TURNS);
      const sent = { ...reply.provenance.settings, observation: kind, actionSpace };
      const provenance = provenanceOf(model, PROMPT_VERSION, viewport.size, sent);
      const sawNothing = kind === "a11y_tree" && (await observation.accessibilityTree()).xml === null;
      return { response: reply.text, provenance, warnings, sawNothing, ...decide(reply, marks) };
    },
  };
}

function recallAnswer({ action, output }: ActionResult): Part[] {
  if (action.type !== "ask" || output === undefined) return [];
  return [{ type: "text", text: `You asked the user: ${action.question}\nThe user answered: ${output}\n\n` }];
}

/** A reply that gives no action may still ask. */
function inPlainWords(reply: string): string | undefined {
  return !reply.includes("```") && !beginsToAct(reply) && waitsForUser(reply) ? reply.trim() : undefined;
}

function beginsToAct(text: string): boolean {
  const withoutWords = text.replace(/```\w*?\s*(?:DONE|FAIL|WAIT)\s*```/g, "");
  return /```|"action_type"/.test(withoutWords) || strayCalls(text).length > 0;
}

function shownSize({ model, observation, screenshotWidth }: PromptAgent, screen: Size): Size {
  if (observation === "a11y_tree") return screen;
  return screenshotWidth === undefined ? unshrunkSize(model, screen) : narrowedTo(screenshotWidth, screen);
}

/** Gives code the marks that it names, and the size that its coordinates refer to. */
function inContext(action: Action, marks: Point[], viewport: Viewport): Action {
  if (action.type !== "pyautogui") return action;
  const named = new Set(action.code.match(/\btag_\d+\b/g));
  const tags = marks.flatMap(({ x, y }, index) =>
    named.has(`tag_${index + 1}`) ? `tag_${index + 1} = (${x}, ${y})` : [],
  );
  return {
    ...action,
    code: [...tags, action.code].join("\n"),
    ...(viewport.isScaled && { viewport: viewport.size }),
  };
}
