import type { Usage } from "@mishap/schemas/jobs/spending";
import { z } from "zod";

const count = z.int().min(0);
const optionalCount = count.nullish();
const inputDetails = z.object({ cached_tokens: optionalCount, cache_write_tokens: optionalCount }).nullish();
const outputDetails = z.object({ reasoning_tokens: optionalCount, thinking_tokens: optionalCount }).nullish();

const ChatCompletionsUsage = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: optionalCount,
    prompt_tokens_details: inputDetails,
    completion_tokens_details: outputDetails,
  })
  .transform((usage): Usage => {
    // Gemini bills its thinking as output, but counts it only in the total.
    const unlisted = Math.max(0, (usage.total_tokens ?? 0) - usage.prompt_tokens - usage.completion_tokens);
    return {
      inputTokens: usage.prompt_tokens,
      outputTokens: usage.completion_tokens + unlisted,
      cacheReadTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
      cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
      reasoningTokens: usage.completion_tokens_details?.reasoning_tokens || unlisted,
    };
  });

/** Responses counts cached tokens within `input_tokens`; Messages counts them beside it. */
const MessagesOrResponsesUsage = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: optionalCount,
    cache_creation_input_tokens: optionalCount,
    input_tokens_details: inputDetails,
    output_tokens_details: outputDetails,
  })
  .transform(({ input_tokens_details: input, output_tokens_details: output, ...usage }): Usage => {
    const read = usage.cache_read_input_tokens ?? 0;
    const written = usage.cache_creation_input_tokens ?? 0;
    return {
      inputTokens: usage.input_tokens + read + written,
      outputTokens: usage.output_tokens,
      cacheReadTokens: input?.cached_tokens ?? read,
      cacheWriteTokens: input?.cache_write_tokens ?? written,
      reasoningTokens: output?.reasoning_tokens ?? output?.thinking_tokens ?? 0,
    };
  });

const Reply = z.object({ usage: z.union([ChatCompletionsUsage, MessagesOrResponsesUsage]) });

/** From a reply of any of the APIs. Some servers fill in zeros, which is no report either. */
export function readUsage(reply: unknown): Usage | null {
  const usage = Reply.safeParse(reply).data?.usage;
  return usage && usage.inputTokens + usage.outputTokens > 0 ? usage : null;
}
