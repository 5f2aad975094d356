import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { inputOf, NO_PARAMETERS, type Tool } from "../conversation.ts";
import type { ToolCall } from "../exchange.ts";
import type { Stripped } from "../sieve.ts";

// Other APIs have only functions, and no namespaces for them.

const Definition = z.object({
  type: z.string(),
  name: z.string().optional(),
  description: z.string().optional(),
  parameters: z.unknown().default(NO_PARAMETERS),
  format: z.object({ definition: z.string().optional() }).optional(),
});
export const Tools = z.array(Definition.extend({ tools: z.array(Definition).optional() })).default([]);

type Offered = z.infer<typeof Definition> & { name: string; namespace?: string };

const FREEFORM_PARAMETERS = {
  type: "object",
  properties: { input: { type: "string", description: "The tool's whole input, as plain text" } },
  required: ["input"],
};

/** By the names that the model knows them under. `holders` are the request and its items. */
export function offeredTools(holders: { tools: z.infer<typeof Tools> }[]): Map<string, Offered> {
  const offered = holders
    .flatMap(({ tools }) => tools)
    .flatMap(({ tools, ...tool }) => tools?.map((inner) => ({ ...inner, namespace: tool.name })) ?? [tool])
    .map((tool): Offered => ({ ...tool, name: tool.name ?? tool.type }));
  return new Map(offered.map((tool) => [flatName(tool), tool]));
}

export function flatName({ name, namespace = "functions" }: { name: string; namespace?: string }): string {
  return namespace === "functions" ? name : `${namespace}__${name}`;
}

export function asFunctions(offered: Map<string, Offered>, stripped: Stripped): Tool[] {
  return [...offered].flatMap(([name, { type, description, parameters, format }]) => {
    if (type === "function" || type === "tool_search") return { name, description, parameters };
    // Only OpenAI's models know the arguments of its own tools.
    if (type !== "custom") return stripped.note(`tools: ${type}`) ?? [];
    const grammar = format?.definition && `The input must follow this grammar:\n${format.definition}`;
    return {
      name,
      description: [description, grammar].filter(Boolean).join("\n\n"),
      parameters: FREEFORM_PARAMETERS,
    };
  });
}

/** The model's call of a function, as a call of the tool that the function stands for. */
export function callItem(call: ToolCall, offered: Map<string, Offered>): { type: string } & JsonObject {
  const { type, name = call.name, namespace } = offered.get(call.name) ?? {};
  const item = { call_id: call.id, status: "completed" };
  if (type === "tool_search")
    return { type: "tool_search_call", ...item, execution: "client", arguments: inputOf(call) };
  const { input } = inputOf(call);
  // Without its input, a freeform call goes as a function's, which the program refuses.
  return type === "custom" && typeof input === "string"
    ? { type: "custom_tool_call", ...item, name, namespace, input }
    : { type: "function_call", ...item, name, namespace, arguments: call.arguments };
}
