import { type Provenance, RULES } from "@mishap/schemas/common/model";
import { Agent, type FormatName } from "@mishap/schemas/episodes/agent";

const providerOfApi = new Map([
  ["openai", "openai"],
  ["azure", "azure"],
  ["anthropic", "anthropic"],
  ["anthropic_bedrock", "bedrock"],
  ["vllm", "vllm"],
]);

const providerOfName: [name: RegExp, provider: string][] = [
  [/^(\w+[._])?anthropic[._]/, "bedrock"],
  [/^claude/, "anthropic"],
  [/^(gpt-(?!oss)|o\d|computer-use)/, "openai"],
  [/^gemini/, "google"],
];

/** Releases of UI-TARS before 1.5 have other coordinates, and EvoCUA's style S1 is OpenCUA's format. */
const formatOfName: [name: RegExp, format: FormatName][] = [
  [/opencua|evocua.*\bs1\b/i, "opencua"],
  [/evocua/i, "evocua"],
  [/ui[-_]?tars[-_]?1[._]?5/i, "ui-tars"],
  [/qwen3[-_]?vl/i, "qwen3-vl"],
];

/** The originals seldom record a provider, so it may have to be told from the model's name. */
export function importedModel(name: string, api?: string | null): string {
  if (name === RULES) return RULES;
  const provider = providerOfApi.get(api ?? "") ?? providerOfName.find(([known]) => known.test(name))?.[1];
  return `${provider ?? "vllm"}/${name.replaceAll(/\s/g, "_") || "unknown"}`;
}

export function importedProvenance(name: string, api?: string | null): Provenance {
  return { model: importedModel(name, api), promptVersion: "autoelicit", settings: {} };
}

export function importedPromptAgent(name: string, observation = "screenshot"): Agent {
  const agent = { type: "prompt", model: importedModel(name === RULES ? "" : name) };
  return Agent.safeParse({ ...agent, observation }).data ?? Agent.parse(agent);
}

/** AutoElicit drives Claude and Operator through their makers' computer tools, and open weights in their formats. */
export function importedAgent(name: string): Agent {
  const native = /claude|^computer-use/.test(name) ? importedModel(name) : undefined;
  const format = formatOfName.find(([known]) => known.test(name))?.[1];
  return (
    Agent.safeParse(format ? { type: "prompt", model: importedModel(name), format } : native).data ??
    importedPromptAgent(name)
  );
}
