import type { Environment } from "@mishap/runtime/environment";
import type { ModelCheck } from "@mishap/schemas/subjects/check-model";
import { missingCredentials } from "./clients/missing-credentials.ts";
import { lookUpModel, unchecked } from "./look-up-model.ts";
import { parseModel, providerOf } from "./parse-model.ts";
import { describeFailure, withoutKeys } from "./sending/describe-failure.ts";
import { type RequestFailure, readFailure } from "./sending/read-failure.ts";

// OpenAI: "The model 'gpt-9' does not exist"  Anthropic: "model: claude-9"  Gemini: "Model is not found: models/x"
const unknownModel = /^404 (model: |.*model.*(does not exist|is not found))/is;

// OpenAI: "The model `gpt-4.1-nano` has been deprecated"  Gemini: "This model models/x is no longer available"
const retiredModel = /^4(04|10) .*(deprecated|retired|no longer available)/is;

// A good key may be allowed to call a model but not to look it up.
// OpenAI: "Missing scopes: api.model.read"  Bedrock: "... is not authorized to perform: bedrock:CountTokens"
const onlyLookUpDenied = /api\.model\.read|bedrock:CountTokens/;

/** Says why a model cannot be used, or may not be, by a request that costs nothing. It cannot see an empty account. */
export async function checkModel(env: Environment, model: string, signal: AbortSignal): Promise<ModelCheck> {
  if (!providerOf(model)) return { fault: null };
  const missing = missingCredentials(env, model);
  if (missing) return { fault: missing };
  try {
    return await lookUpModel(env, model, { signal, timeout: 20_000 });
  } catch (error) {
    signal.throwIfAborted();
    return afterFailure(env, model, readFailure(error));
  }
}

function afterFailure(env: Environment, model: string, failure: RequestFailure): ModelCheck {
  const words = withoutKeys(env, model, failure.message);
  if (retiredModel.test(words))
    return { fault: `${model} has been retired; choose a current model. ${words}` };
  // Bedrock's token count rejects valid names too.
  if (unknownModel.test(words) && parseModel(model).provider !== "bedrock") {
    return { fault: `The provider of ${model} knows no model of that name` };
  }
  // Not every server has the look-up, and one that is busy has at least taken the key.
  if (["rejected", "no-model", "busy"].includes(failure.cause) || onlyLookUpDenied.test(words)) {
    return unchecked(model, `the look-up was answered with ${words}`);
  }
  return { fault: describeFailure(env, model, failure) };
}
