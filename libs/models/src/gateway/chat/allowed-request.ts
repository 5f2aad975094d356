import { isObject } from "@mishap/runtime/json-in";
import {
  byType,
  contentOf,
  fields,
  isInlineDocument,
  isInlineImage,
  jsonSchema,
  listOf,
  NOT_INLINE,
  onlyDefault,
  plain,
  provided,
  type Sieve,
  textOr,
  unsent,
} from "../sieve.ts";

// Anthropic's mark, which OpenRouter and others pass on.
const cache_control = fields("type");

const part = byType({
  text: fields("type text", { cache_control }),
  refusal: fields("type refusal"),
  image_url: provided(
    ({ image_url }) => isObject(image_url) && isInlineImage(image_url.url),
    NOT_INLINE,
    fields("type", { image_url: textOr(fields("url detail")), cache_control }),
  ),
  file: provided(
    ({ file }) => isObject(file) && isInlineDocument(file.file_data),
    NOT_INLINE,
    fields("type", { file: fields("file_data filename") }),
  ),
});

/** Gemini refuses a call of its own that comes back without this. */
const extra_content = fields("", { google: fields("thought_signature") });

const message = fields("role name tool_call_id refusal reasoning reasoning_content", {
  content: contentOf(part),
  tool_calls: listOf(
    fields("id type", {
      function: fields("name arguments", { parsed_arguments: unsent }),
      custom: fields("name input"),
      extra_content,
      index: unsent,
      provider_specific_fields: unsent,
    }),
  ),
  reasoning_details: listOf(fields("type id index format text summary data signature")),
  extra_content,
  cache_control,
  annotations: unsent,
  parsed: unsent,
  provider_specific_fields: unsent,
});

export const allowedRequest: Sieve = fields(
  `max_tokens max_completion_tokens temperature top_p top_k min_p seed frequency_penalty presence_penalty
  repetition_penalty reasoning_effort verbosity parallel_tool_calls prompt_cache_key`,
  {
    model: unsent,
    stream: unsent,
    stream_options: unsent,
    metadata: unsent,
    user: unsent,
    safety_identifier: unsent,
    messages: listOf(message),
    tools: listOf(
      byType({
        function: fields("type", {
          function: fields("name description strict", { parameters: jsonSchema }),
          cache_control,
        }),
        custom: fields("type", {
          custom: fields("name description", {
            format: fields("type", { grammar: fields("syntax definition") }),
          }),
        }),
      }),
    ),
    tool_choice: textOr(
      byType({ "function custom": fields("type", { function: fields("name"), custom: fields("name") }) }),
    ),
    response_format: fields("type", {
      json_schema: fields("name description strict", { schema: jsonSchema }),
    }),
    stop: textOr(listOf(plain)),
    reasoning: fields("effort max_tokens enabled exclude"),
    chat_template_kwargs: fields("enable_thinking thinking reasoning_effort"),
    n: onlyDefault(1),
    store: onlyDefault(false),
    logprobs: onlyDefault(false),
    service_tier: onlyDefault("auto", "default"),
  },
);
