import { type Effort, withSettings } from "@mishap/schemas/common/model-choice";
import type { ChatRequest } from "../model-client.ts";
import { takesSampling } from "../model-traits.ts";
import { outputLimit } from "../output-limit.ts";

/** A request as we would like to send it, before its server has had a say. */
export interface WantedRequest extends ChatRequest {
  model: string;
  effort: Effort | undefined;
  maxOutputTokens: number;
}

/** The job's settings outrank the role's own. Its temperature is tried even on a model that usually refuses one. */
export function applySettings(request: ChatRequest): WantedRequest {
  const { role, prompt, maxOutputTokens = outputLimit(role, request.model) } = request;
  const { model, effort, temperature } = withSettings(request.model);
  return {
    model,
    role,
    prompt,
    effort,
    maxOutputTokens,
    ...(takesSampling(model) && { temperature: request.temperature, topP: request.topP }),
    ...(temperature !== undefined && { temperature }),
  };
}
