import type OpenAI from "openai";
import { RequestRejected } from "../sending/request-errors.ts";

/** What an account or a model has turned down in the Responses API. Once made, a concession shows in the provenance. */
export interface Concessions {
  reasoningSummary?: false;
  store?: true;
}

/** A client stands for one account on one server. */
const learned = new WeakMap<OpenAI, Map<string, Concessions>>();

/** Sends with the concessions that the model has needed so far, and again if a rejection calls for one more. */
export async function withConcessions<Reply>(
  client: OpenAI,
  model: string,
  send: (concessions: Concessions) => Promise<Reply>,
): Promise<Reply> {
  const byModel = learned.get(client) ?? new Map<string, Concessions>();
  learned.set(client, byModel);
  for (;;) {
    const made = byModel.get(model) ?? {};
    try {
      return await send(made);
    } catch (error) {
      const concession = error instanceof RequestRejected && concessionFor(error.message, made);
      if (!concession) throw error;
      byModel.set(model, { ...byModel.get(model), ...concession });
    }
  }
}

function concessionFor(rejection: string, made: Concessions): Concessions | undefined {
  // OpenAI: "Your organization must be verified to generate reasoning summaries."
  const namesSummaries = /reasoning[. ]summar/i.test(rejection);
  if (namesSummaries && made.reasoningSummary === undefined) return { reasoningSummary: false };
  // The wording is not known, so any rejection that names the parameter counts.
  return /\bstore\b/i.test(rejection) && !made.store ? { store: true } : undefined;
}
