import type { Environment } from "@mishap/runtime/environment";
import type { Provenance } from "@mishap/schemas/common/model";
import type { ModelWithSettings } from "@mishap/schemas/common/model-choice";
import { concessionFor, effortRefused } from "../chat/concession-for.ts";
import { expectedTerms, type Terms } from "../chat/terms.ts";
import type { ReplyReading } from "../gateway/exchange.ts";
import { flawOf } from "../gateway/flaw-of.ts";
import type { RequestScope } from "../model-client.ts";
import { outputLimit } from "../output-limit.ts";
import { parseModel, speaksMessages } from "../parse-model.ts";
import { isTooLarge, RequestFiltered, RequestRejected } from "../sending/request-errors.ts";
import { withoutThinking } from "../without-thinking.ts";
import { chatTools } from "./chat-tools.ts";
import { messagesTools } from "./messages-tools.ts";
import { responsesTools } from "./responses-tools.ts";
import type { Tool, ToolAnswer, ToolApi, ToolDraft } from "./tool-api.ts";
import { ToolHistory, type ToolResult } from "./tool-history.ts";

export interface ToolPrompt {
  /** Recorded with every result. Change it whenever the wording or a tool changes. */
  version: string;
  system: string;
  tools: Tool[];
}

/** Only a complete one has calls. */
export interface ToolReply extends ReplyReading {
  provenance: Provenance;
}

/** An agent's conversation with a model that calls tools, on any provider. */
export class ToolConversation {
  readonly #choice: ModelWithSettings;
  readonly #prompt: ToolPrompt;
  readonly #env: Environment;
  readonly #scope: RequestScope;
  readonly #history = new ToolHistory();
  /** With what the server has turned down so far. */
  #terms: Terms;

  constructor(choice: ModelWithSettings, prompt: ToolPrompt, env: Environment, scope: RequestScope) {
    this.#choice = choice;
    this.#prompt = prompt;
    this.#env = env;
    this.#scope = scope;
    this.#terms = {
      ...expectedTerms({ model: choice.model, maxOutputTokens: outputLimit("agent", choice) }),
      jsonSchema: false,
      sampling: choice.temperature !== undefined,
      maxImages: 0,
    };
  }

  say(text: string): void {
    this.#history.addUser(text);
  }

  /** Takes one result for each call of the last reply. */
  answer(results: ToolResult[]): void {
    this.#history.addResults(results);
  }

  /**
   * A reply that is unfinished or blank is forgotten, so the next request asks afresh.
   * Throws as `ModelClient` does.
   */
  async next(): Promise<ToolReply> {
    const rejected = new Set<string>();
    for (let terms = this.#terms; ; ) {
      const draft = this.#draft(terms);
      try {
        const answer = await apiOf(draft.model)(this.#env, draft, this.#scope);
        const provenance = this.#provenance(draft, answer.settings);
        return { ...this.#takeIn(answer, draft), provenance };
      } catch (error) {
        if (error instanceof RequestFiltered) return stoppedBy(error, this.#provenance(draft));
        if (!(error instanceof RequestRejected)) throw error;
        terms = this.#giveWay(error, terms, rejected);
      }
    }
  }

  #draft({ sampling, maxOutputTokens, tokenParameter }: Terms): ToolDraft {
    const { model, effort, temperature } = this.#choice;
    return {
      model,
      effort,
      temperature: sampling ? temperature : undefined,
      maxOutputTokens,
      tokenParameter,
      system: this.#prompt.system.toWellFormed(),
      tools: this.#prompt.tools,
      entries: this.#history.entries,
      edited: this.#history.shortened > 0,
    };
  }

  /** The terms of the next try. Throws if nothing can be given up. */
  #giveWay(rejection: RequestRejected, sent: Terms, rejected: Set<string>): Terms {
    if (isTooLarge(rejection) && this.#history.makeRoom()) return sent;
    const { model, effort } = this.#choice;
    const concession = concessionFor(rejection, sent);
    // A refusal of the temperature may give the effort as its reason.
    if (effort && /effort/i.test(rejection.message) && concession?.terms.sampling !== false)
      throw effortRefused({ role: "agent", effort }, rejection);
    const terms = { ...sent, ...concession?.terms };
    if (rejected.add(JSON.stringify(sent)).has(JSON.stringify(terms))) throw rejection;
    this.#scope.logger.warn({ model, reason: rejection.message }, "changing a rejected request");
    if (concession?.lasting) this.#terms = { ...this.#terms, ...concession.terms };
    return terms;
  }

  #takeIn(answer: ToolAnswer, { maxOutputTokens }: ToolDraft): ReplyReading {
    const { parts, outputTokens, settings, ...reading } = { ...answer, ...flawOf(answer, maxOutputTokens) };
    if (reading.finish === "complete") {
      if (reading.toolCalls.length > 0 || withoutThinking(reading.text)?.trim())
        this.#history.addReply(parts);
      return reading;
    }
    // Cut off short of its limit, it has run into the end of the context.
    if (reading.finish === "truncated" && (outputTokens ?? maxOutputTokens) < maxOutputTokens)
      this.#history.makeRoom();
    return { ...reading, toolCalls: [] };
  }

  #provenance(
    { model, maxOutputTokens, effort, temperature }: ToolDraft,
    more: Provenance["settings"] = {},
  ): Provenance {
    const { temperature: wanted } = this.#choice;
    const { shortened } = this.#history;
    return {
      model,
      promptVersion: this.#prompt.version,
      settings: {
        maxOutputTokens,
        ...(effort && { effort }),
        ...(temperature !== undefined && { temperature }),
        ...(wanted !== undefined && temperature === undefined && { refusedTemperature: wanted }),
        ...(shortened > 0 && { outputsShortened: shortened }),
        ...more,
      },
    };
  }
}

function apiOf(model: string): ToolApi {
  if (speaksMessages(model)) return messagesTools;
  return ["openai", "azure"].includes(parseModel(model).provider) ? responsesTools : chatTools;
}

function stoppedBy({ message }: RequestFiltered, provenance: Provenance): ToolReply {
  return { text: message, thinking: "", toolCalls: [], finish: "filtered", cause: message, provenance };
}
