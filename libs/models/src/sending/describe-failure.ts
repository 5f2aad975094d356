import type { Environment } from "@mishap/runtime/environment";
import { providerVariables, readVariable } from "../clients/provider-variables.ts";
import type { Cause } from "./failure-causes.ts";
import type { RequestFailure } from "./read-failure.ts";

const MAX_QUOTED_CHARACTERS = 1000;
/** A shorter key is a placeholder, and hiding it would garble ordinary words. */
const MIN_SECRET_LENGTH = 6;

/** A message for the user that names the variable to look at, and holds no key. */
export function describeFailure(env: Environment, model: string, failure: RequestFailure): string {
  const { credentials, url } = providerVariables(env, model);
  const variables = credentials.join(" and ") || "the workers' AWS role";
  const lead: Record<Cause, string> = {
    busy: `${model} is overloaded, or limits the account behind ${variables}`,
    outage: `${model} could not be reached`,
    "bad-key": `Access to ${model} was denied; check ${variables}`,
    "no-credit": `The account behind ${variables} lacks the credit or quota for ${model}`,
    "no-model": `${model} is retired, or unknown to its server; submit the job with a current model, or correct ${url}`,
    setup: `${model} cannot be used as it is set up`,
    rejected: `${model} rejected the request`,
    stopped: `${model} was blocked by its provider`,
  };
  return `${lead[failure.cause]}: ${withoutKeys(env, model, failure.message)}`;
}

/** A provider's words, cut short and fit to be shown. */
export function withoutKeys(env: Environment, model: string, message: string): string {
  // AWS quotes the request whose signature it rejects, and a role's token is in no variable.
  let words = message.replace(/(?<=x-amz-security-token:)[\w+/=-]+/gi, "[token]");
  for (const name of [...providerVariables(env, model).credentials, "AWS_SESSION_TOKEN"]) {
    const secret = readVariable(env, name) ?? "";
    if (secret.length >= MIN_SECRET_LENGTH) words = words.replaceAll(secret, `[${name}]`);
  }
  // OpenAI shows both ends of a wrong key: "Incorrect API key provided: sk-proj-****abcd."
  return words
    .slice(0, MAX_QUOTED_CHARACTERS)
    .replace(/[\w-]*\*{4,}[\w-]*/g, "[key]")
    .toWellFormed();
}
