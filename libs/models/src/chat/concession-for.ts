import { JobBlocked } from "@mishap/schemas/common/call-errors";
import type { RequestRejected } from "../sending/request-errors.ts";
import { inputAndOutputOverflow, isTooLarge } from "../sending/request-errors.ts";
import type { WantedRequest } from "./apply-settings.ts";
import type { Terms } from "./terms.ts";

const MIN_OUTPUT_TOKENS = 1024;

export interface Concession {
  terms: Partial<Terms>;
  /** Holds for the model's later requests too, rather than only for one of this length. */
  lasting: boolean;
}

/** How to change a rejected request, if the server said. `sent` holds what that request really had. */
export function concessionFor(rejection: RequestRejected, sent: Terms): Concession | undefined {
  const { message } = rejection;
  const lasting = lastingChange(message, sent);
  if (lasting) return { terms: lasting, lasting: true };

  const overflows = inputAndOutputOverflow.test(message);
  if (overflows && sent.maxOutputTokens > MIN_OUTPUT_TOKENS) {
    const maxOutputTokens = Math.max(MIN_OUTPUT_TOKENS, Math.floor(sent.maxOutputTokens / 2));
    return { terms: { maxOutputTokens }, lasting: false };
  }
  if (isTooLarge(rejection) && sent.maxImages > 1) {
    // Fewer images may leave room for the output that was given up above.
    const output = overflows && { maxOutputTokens: Number.POSITIVE_INFINITY };
    return { terms: { maxImages: Math.floor(sent.maxImages / 2), ...output }, lasting: false };
  }
  return undefined;
}

/** Going on without it would be another experiment, and going on with it would pay for episodes in vain. */
export function effortRefused(
  { role, effort }: Pick<WantedRequest, "role" | "effort">,
  { message }: RequestRejected,
): JobBlocked {
  return new JobBlocked(
    `The ${role}'s model does not take the effort "${effort}"; submit the job with another, or with none set. ${message}`,
  );
}

function lastingChange(message: string, sent: Terms): Partial<Terms> | undefined {
  const numberIn = (pattern: RegExp): number => Number(pattern.exec(message)?.[1]);

  // vLLM: "Qwen/Qwen3-8B is not a multimodal model"
  // llama.cpp: "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"
  // OpenAI: "Invalid content type. image_url is only supported by certain models."
  // OpenRouter: "No endpoints found that support image input"
  const textOnly =
    /not a multimodal model|image input is not supported|image_url is only supported|support image input/.test(
      message,
    );
  // vLLM: "At most 4 image(s) may be provided in one prompt."
  const maxImages = textOnly ? 0 : numberIn(/At most (\d+) image/);
  if (maxImages < sent.maxImages) return { maxImages };

  // OpenAI: "max_tokens is too large: 32768. This model supports at most 16384 completion tokens, whereas ..."
  // Anthropic: "max_tokens: 64000 > 32000, which is the maximum allowed number of output tokens for ..."
  // Bedrock: "The maximum tokens you requested exceeds the model limit of 64000."
  // vLLM: "max_tokens=128000 cannot be greater than max_model_len=max_total_tokens=32768."
  // DeepSeek: "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"
  const maxOutputTokens = numberIn(
    /(?:supports at most |max_tokens: \d+ > |requested exceeds the model limit of |greater than max_model_len[a-z_=]+|range of max_tokens is \[1, )(\d+)/,
  );
  if (maxOutputTokens < sent.maxOutputTokens) return { maxOutputTokens };

  // OpenAI: "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
  // Azure, in older API versions: "Unrecognized request argument supplied: max_completion_tokens"
  if (new RegExp(`(Unsupported parameter|argument supplied): '?${sent.tokenParameter}`).test(message)) {
    return { tokenParameter: sent.tokenParameter === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
  }

  // OpenAI: "Unsupported value: 'temperature' does not support 0.2 with this model."
  // OpenAI: "Unsupported parameter: 'top_p' is not supported with this model."
  // Anthropic: "`temperature` is deprecated for this model."
  if (sent.sampling && /\b(temperature|top_p)\b/i.test(message)) return { sampling: false };

  // OpenAI: "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model."
  // Bedrock: "output_config.format: Extra inputs are not permitted"
  // Anthropic: "'claude-3-haiku-20240307' does not support output format."
  // Other servers word it freely, but name the feature.
  const namesSchemas = /response.format|json.schema|output.(config|format)|structured.output|grammar/i;
  return sent.jsonSchema && namesSchemas.test(message) ? { jsonSchema: false } : undefined;
}
