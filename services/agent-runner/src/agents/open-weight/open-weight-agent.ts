import type { ChatReply, ModelClient, RequestScope } from "@mishap/models/model-client";
import { withoutThinking } from "@mishap/models/without-thinking";
import type { FormatName, PromptAgent } from "@mishap/schemas/episodes/agent";
import { waitsForUser } from "../asking/waits-for-user.ts";
import type { ActionResult, Briefing, Decision, EpisodeAgent } from "../episode-agent.ts";
import { provenanceOf } from "../provenance-of.ts";
import { narrowedTo, Viewport } from "../screen/viewport.ts";
import { filtered, refused, strayCalls, UnfinishedReplies } from "../unusable-replies.ts";
import { allFormats } from "./all-formats.ts";
import type { Conversation } from "./format.ts";
import { endWith, ForeignReplies, formatsOf, isInDefaultFormat, wrongFormat } from "./wrong-format.ts";

/** The makers' own. */
const sampling = { temperature: 0, topP: 0.9 };

/** A model that was trained to work a desktop, prompted and read in the format that it was trained on. */
export function openWeightAgent(
  agent: PromptAgent,
  name: FormatName,
  briefing: Briefing,
  models: ModelClient,
  scope: RequestScope,
): EpisodeAgent {
  const format = allFormats[name];
  const { screen } = briefing;
  const { sent, units } = format.view(narrowedTo(agent.screenshotWidth ?? screen.width, screen));
  const viewport = new Viewport(screen, sent);
  const unfinished = new UnfinishedReplies();
  const foreign = new ForeignReplies();
  let knowsFormat = false;
  const older: Conversation["older"] = [];
  const recent: Conversation["recent"] = [];

  function decide({ finish, cause }: ChatReply, answer: string | undefined): Decision {
    if (finish === "refused") return refused(cause);
    if (finish === "filtered") return filtered(cause);
    if (finish !== "complete") {
      const lost = unfinished.note(cause ? `stopped with ${cause}` : "was cut off at the token limit");
      return { ...lost, triedNothing: strayCalls(answer ?? "").length === 0 };
    }
    if (answer === undefined) return unfinished.note("never left its thinking");
    unfinished.reset();
    const reading = format.read(answer, { units, screen }, briefing);
    const [actions, fault] = "fault" in reading ? [[], reading.fault] : [reading.value];
    const mismatch = actions.length === 0 && inOtherFormat(answer, fault);
    if (mismatch) return mismatch;
    foreign.reset();
    if (fault) return { actions, errors: [fault] };
    knowsFormat ||= actions.length > 0;
    return actions.length > 0 ? { actions } : inWords(answer, briefing);
  }

  /** With a `fault`, the answer has the shape of the chosen format, and perhaps an action that only another has. */
  function inOtherFormat(answer: string, fault: string | undefined): Decision | undefined {
    const fitting = formatsOf(answer);
    if (fitting.includes(name)) return undefined;
    if (fitting.length === 0 && (fault || !isInDefaultFormat(answer))) return undefined;
    const error = wrongFormat(answer, fitting, fault);
    // Corrected, a model of another family would take up these calls, and still aim in its own coordinates.
    const isOtherFamily = fitting.length > 0 && !fault && !knowsFormat;
    return isOtherFamily ? endWith(error) : foreign.note(error);
  }

  return {
    async next({ step, screenshot: png, results }) {
      const previous = recent.at(-1);
      if (previous) previous.sequel ??= sequelOf(results);
      const screenshot = { type: "image", bytes: await viewport.show(png) } as const;
      const { system, messages } = format.prompt(briefing, { older, recent, screenshot });
      const prompt = {
        version: format.version,
        system: [system, agent.systemPromptSuffix].filter(Boolean).join("\n\n"),
        messages,
      };
      const reply = await models.chat({ model: agent, role: "agent", prompt, ...sampling }, scope);

      const answer = withoutThinking(reply.text);
      const decision = decide(reply, answer);
      // At this temperature, a model that is not told of a fault repeats it.
      const sequel = decision.errors && `Nothing was done. ${decision.errors.join(". ")}.`;
      recent.push({ step, screenshot, answer: answer?.trim() || "(no reply)", sequel });
      const leaving = recent.splice(0, recent.length + 1 - format.screenshots);
      older.push(...leaving.map(({ screenshot: _, ...past }) => past));

      const settings = { ...reply.provenance.settings, format: name };
      return {
        response: reply.thinking ? `<think>\n${reply.thinking}\n</think>\n${reply.text}` : reply.text,
        provenance: provenanceOf(agent.model, format.version, sent, settings),
        ...decision,
      };
    },
  };
}

function inWords(answer: string, { mayAsk }: Briefing): Decision {
  const errors = strayCalls(answer);
  if (errors.length > 0) return { actions: [], errors };
  // A question in a thought is put to nobody.
  if (mayAsk && !/\bThought:/.test(answer) && waitsForUser(answer))
    return { actions: [{ type: "ask", question: answer.trim() }] };
  return { actions: [], errors: ["The reply holds no action"], triedNothing: true };
}

function sequelOf(results: ActionResult[]): string | undefined {
  for (const { action, output, error } of results) {
    if (error !== null) return `The action ${action.type} failed: ${error}`;
    // The question is repeated, since the history may keep only a sentence of its reply.
    if (action.type === "ask") return `You asked the user: ${action.question}\nThe user answered: ${output}`;
  }
  return undefined;
}
