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
  oneOf,
  onlyDefault,
  opaque,
  provided,
  type Sieve,
  storedByProvider,
  textOr,
  unsent,
} from "../sieve.ts";

export const SEALED_REASONING = "reasoning.encrypted_content";

const part = byType({
  "input_text text summary_text reasoning_text": fields("type text", {
    prompt_cache_breakpoint: fields("mode"),
  }),
  // OpenAI's schema wants the list. A citation in it may name a stored file.
  output_text: fields("type text", { annotations: () => [], logprobs: unsent, parsed: unsent }),
  refusal: fields("type refusal"),
  encrypted_content: fields("type encrypted_content"),
  input_image: provided(
    ({ image_url }) => isInlineImage(image_url),
    NOT_INLINE,
    fields("type image_url detail"),
  ),
  input_file: provided(
    ({ file_data }) => isInlineDocument(file_data),
    NOT_INLINE,
    fields("type file_data filename detail"),
  ),
});
const content = contentOf(part, "input_text");

const functions = {
  function: fields("type name description strict defer_loading async", {
    parameters: jsonSchema,
    output_schema: jsonSchema,
  }),
  custom: fields("type name description defer_loading async", { format: fields("type syntax definition") }),
};
const localShell = fields("type", { environment: fields("type") });

/** Those that the program runs itself. */
const tools = listOf(
  byType({
    ...functions,
    namespace: fields("type name description", { tools: listOf(byType(functions)) }),
    tool_search: fields("type execution description", { parameters: jsonSchema }),
    "apply_patch local_shell": fields("type"),
    shell: provided(
      ({ environment }) => !isObject(environment) || environment.type === "local",
      "a hosted shell",
      localShell,
    ),
  }),
);

const item = (names: string, others: Record<string, Sieve> = {}): Sieve =>
  fields(`type id status ${names}`, { internal_chat_message_metadata_passthrough: unsent, ...others });
const call = (names: string, others: Record<string, Sieve> = {}): Sieve =>
  item(`call_id name namespace ${names}`, { caller: unsent, ...others });

const reasoning = fields("effort summary context", { mode: onlyDefault("standard") });
const text = fields("verbosity", { format: fields("type name description strict", { schema: jsonSchema }) });

const input = byType(
  {
    message: item("role phase", { content }),
    agent_message: item("author recipient", { content }),
    reasoning: provided(
      (kept) => Boolean(kept.encrypted_content || kept.content),
      "reasoning that only the provider holds",
      item("encrypted_content signature format", { summary: listOf(part), content: listOf(part) }),
    ),
    "compaction compaction_trigger": item("encrypted_content"),
    configuration_update: item("", { reasoning, text }),
    additional_tools: item("role", { tools }),
    function_call: call("arguments async", { parsed_arguments: unsent, encrypted_function_args: opaque }),
    custom_tool_call: call("input async"),
    "function_call_output custom_tool_call_output": call("", { output: content }),
    tool_search_call: call("execution", { arguments: opaque }),
    tool_search_output: call("execution", { tools }),
    "shell_call local_shell_call": call("", { action: opaque, environment: unsent }),
    shell_call_output: call("max_output_length", {
      output: listOf(fields("stdout stderr", { outcome: fields("type exit_code") })),
    }),
    apply_patch_call: call("", { operation: fields("type path diff") }),
    "apply_patch_call_output local_shell_call_output": call("output"),
    item_reference: storedByProvider,
  },
  "message",
);

export const allowedRequest: Sieve = fields(
  "instructions max_output_tokens temperature top_p parallel_tool_calls truncation prompt_cache_key",
  {
    model: unsent,
    stream: unsent,
    stream_options: unsent,
    metadata: unsent,
    client_metadata: unsent,
    user: unsent,
    safety_identifier: unsent,
    input: textOr(listOf(input)),
    tools,
    tool_choice: textOr(byType({ "function custom shell apply_patch": fields("type name") })),
    reasoning,
    text,
    include: listOf(oneOf(SEALED_REASONING)),
    store: onlyDefault(false),
    background: onlyDefault(false),
    service_tier: onlyDefault("auto", "default"),
    previous_response_id: storedByProvider,
    conversation: storedByProvider,
    prompt: storedByProvider,
  },
);
