import type { Environment } from "@mishap/runtime/environment";
import type { JsonObject } from "@mishap/runtime/json-in";
import type { RequestScope } from "../model-client.ts";
import { parseModel } from "../parse-model.ts";
import { RequestFiltered, RequestRejected } from "../sending/request-errors.ts";
import { chatApi } from "./chat/chat-api.ts";
import type { Exchange, Gateway, HttpRequest, Served } from "./exchange.ts";
import { type HttpAnswers, jsonAnswers, streamedAnswers } from "./http-answers.ts";
import { BadRequest, parseBody } from "./json.ts";
import { countTokens } from "./messages/count-tokens.ts";
import { messagesApi } from "./messages/messages-api.ts";
import { Originals } from "./originals.ts";
import { type Plan, planRequest } from "./plan-request.ts";
import { Provider, ProviderRejected } from "./provider.ts";
import { compactionApi, responsesApi } from "./responses/responses-api.ts";
import type { ServedApi } from "./served-api.ts";
import { Stripped } from "./sieve.ts";

/** The prompts are the program's own, and are in the stored request. */
const PROMPT_VERSION = "gateway-1";

const COUNT_ROUTE = "POST /v1/messages/count_tokens";
const modelsRoute = /^GET \/v1\/models(\/.+)?$/;
const apis = new Map<string, ServedApi>([
  ["POST /v1/messages", messagesApi],
  [COUNT_ROUTE, messagesApi],
  ["POST /v1/responses", responsesApi],
  ["POST /v1/responses/compact", compactionApi],
  ["POST /v1/chat/completions", chatApi],
]);

/** Serves one model to a program that is not trusted, in the API that the program speaks. */
export function openGateway(env: Environment, model: string, scope: RequestScope): Gateway {
  const upstream = { env, model };
  const provider = new Provider(upstream, scope);
  const originals = new Originals();

  function exchangeFor(route: string, api: ServedApi, { headers, body }: HttpRequest): Exchange {
    if (modelsRoute.test(route))
      return answered(jsonAnswers(api), (answers) => answers.reply(listing(route, model)));
    if (!apis.has(route)) {
      const routes = [...apis.keys(), "GET /v1/models"].join(", ");
      throw new BadRequest(`There is no route ${route.slice(0, 100)}, only ${routes}`, 404);
    }

    const asked = parseBody(body);
    const stripped = new Stripped();
    const { reading, ...request } = api.admit(asked, headers, stripped);
    if (route === COUNT_ROUTE) {
      return answered(jsonAnswers(api), async (answers) =>
        answers.reply({ input_tokens: await countTokens(upstream, request, scope) }),
      );
    }
    // Claude Code's web search is such a request. Without its tool, the model would make up the results.
    if (reading.tools.length === 0 && Array.isArray(asked.tools) && asked.tools.length > 0)
      throw new BadRequest("The provider's own tools, such as web search, are not available");
    const plan = planRequest(api, request, { model, originals, stripped });
    const form = asked.stream === true ? streamedAnswers(api, asked) : jsonAnswers(api);
    return {
      request: { api: api.name, ...reading, stripped: stripped.list() },
      ...answered(form, (answers) => ask(api, plan, answers)),
    };
  }

  async function ask(
    heard: ServedApi,
    { api, request, forProgram }: Plan,
    answers: HttpAnswers,
  ): Promise<Served> {
    const translation = api !== heard && { translatedTo: api.name };
    const provenance = {
      model,
      promptVersion: PROMPT_VERSION,
      settings: { api: heard.name, ...translation },
    };
    try {
      const { reply: whole, settings } = await provider.ask(api, request);
      Object.assign(provenance.settings, settings);
      const reading = api.readReply(whole, settings.maxOutputTokens);
      // Nothing of an unfinished reply is run: half a command may do what the whole would not.
      const reply = forProgram(reading.finish === "complete" ? whole : api.withoutCalls(whole));
      const { toolCalls } = heard.readReply(reply);
      const toolsDropped = await api.dropsTools?.(upstream, request, whole, scope);
      return { ...answers.reply(reply), reply: { ...reading, toolCalls, toolsDropped, provenance } };
    } catch (error) {
      if (!(error instanceof RequestFiltered)) throw error;
      const { message } = error;
      return {
        ...answers.fault({ status: 400, message }),
        reply: { text: "", thinking: "", toolCalls: [], finish: "filtered", cause: message, provenance },
      };
    }
  }

  return (request) => {
    const route = `${request.method} ${request.path.split("?")[0]}`;
    const api = apis.get(route) ?? (request.headers["anthropic-version"] ? messagesApi : chatApi);
    try {
      return exchangeFor(route, api, request);
    } catch (error) {
      return answered(jsonAnswers(api), () => Promise.reject(error));
    }
  };
}

/** Tells the program of the faults that are its request's own. */
function answered(answers: HttpAnswers, serve: (answers: HttpAnswers) => Served | Promise<Served>): Exchange {
  return {
    keepAlive: answers.keepAlive,
    async serve() {
      try {
        return await serve(answers);
      } catch (error) {
        if (!(error instanceof BadRequest || error instanceof RequestRejected)) throw error;
        const { status = 400, message } = error;
        const fault = error instanceof ProviderRejected ? error.fault : { status, message };
        return { ...answers.fault(fault), rejection: message };
      }
    },
  };
}

/** With the fields of both makers' lists. Any name stands for the episode's model. */
function listing(route: string, model: string): JsonObject {
  const { name: id, provider } = parseModel(model);
  const anthropic = { type: "model", display_name: id, created_at: "1970-01-01T00:00:00Z" };
  const entry = { id, object: "model", created: 0, owned_by: provider, ...anthropic };
  if (route !== "GET /v1/models") return entry;
  return { object: "list", data: [entry], has_more: false, first_id: id, last_id: id };
}
