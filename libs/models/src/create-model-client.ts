import type { Environment } from "@mishap/runtime/environment";
import type { Provenance } from "@mishap/schemas/common/model";
import { withSettings } from "@mishap/schemas/common/model-choice";
import { sendChatCompletion } from "./apis/send-chat-completion.ts";
import { sendMessage } from "./apis/send-message.ts";
import { applySettings } from "./chat/apply-settings.ts";
import { concessionFor, effortRefused } from "./chat/concession-for.ts";
import { type Draft, draftRequest, type ReplyFormat } from "./chat/draft-request.ts";
import { expectedTerms, type Terms } from "./chat/terms.ts";
import type { Answer, ChatReply, ChatRequest, ModelClient, RequestScope } from "./model-client.ts";
import { speaksMessages } from "./parse-model.ts";
import { RequestFiltered, RequestRejected } from "./sending/request-errors.ts";
import { askUntilValid } from "./structured/ask-until-valid.ts";

export function createModelClient(env: Environment): ModelClient {
  // Kept by schema and settings too: a server may reject only one schema or temperature, or any while it reasons.
  const learned = new Map<string, Partial<Terms>>();

  async function negotiate(
    asked: ChatRequest,
    scope: RequestScope,
    format?: ReplyFormat,
  ): Promise<ChatReply> {
    const request = applySettings(asked);
    const topic = [request.model, request.effort, request.temperature, format?.name].join(" ");
    let terms = { ...expectedTerms(request), ...learned.get(topic) };
    const rejected = new Set<string>();
    for (;;) {
      const draft = await draftRequest(request, format, terms);
      try {
        return { ...(await send(env, draft, scope)), provenance: provenanceOf(asked, draft, format) };
      } catch (error) {
        if (!(error instanceof RequestRejected)) throw error;
        const sent = termsOf(draft);
        const concession = concessionFor(error, sent);
        // A refusal of the temperature may give the effort as its reason.
        if (draft.effort && /effort/i.test(error.message) && concession?.terms.sampling !== false)
          throw effortRefused(draft, error);
        rejected.add(JSON.stringify(sent));
        if (!concession || rejected.has(JSON.stringify({ ...sent, ...concession.terms }))) throw error;
        scope.logger.warn({ model: request.model, reason: error.message }, "changing a rejected request");
        terms = { ...terms, ...concession.terms };
        if (concession.lasting) learned.set(topic, { ...learned.get(topic), ...concession.terms });
      }
    }
  }

  return {
    chat: (request, scope) => negotiate(request, scope),
    ask: (request, scope) => askUntilValid(request, (each) => negotiate(each, scope, request)),
  };
}

async function send(env: Environment, draft: Draft, scope: RequestScope): Promise<Answer> {
  try {
    return await (speaksMessages(draft.model) ? sendMessage : sendChatCompletion)(env, draft, scope);
  } catch (error) {
    if (error instanceof RequestFiltered)
      return { text: error.message, finish: "filtered", cause: error.message };
    throw error;
  }
}

function termsOf(draft: Draft): Terms {
  return {
    jsonSchema: draft.format !== undefined,
    sampling: (draft.temperature ?? draft.topP) !== undefined,
    tokenParameter: draft.tokenParameter,
    maxOutputTokens: draft.maxOutputTokens,
    maxImages: draft.imagesSent,
  };
}

function provenanceOf(
  { model: choice, prompt }: ChatRequest,
  draft: Draft,
  format: ReplyFormat | undefined,
): Provenance {
  const { maxOutputTokens, effort, temperature, topP, imagesLeftOut } = draft;
  const { model, temperature: wanted } = withSettings(choice);
  return {
    model,
    promptVersion: prompt.version,
    settings: {
      maxOutputTokens,
      ...(effort && { effort }),
      ...(temperature !== undefined && { temperature }),
      ...(wanted !== undefined && temperature === undefined && { refusedTemperature: wanted }),
      ...(topP !== undefined && { topP }),
      ...(imagesLeftOut > 0 && { imagesLeftOut }),
      ...(format && !draft.format && { jsonSchema: false }),
    },
  };
}
