import { MODEL_HOST } from "@mishap/schemas/common/model";
import { type Agent, agentLabel, agentModel, givenName } from "@mishap/schemas/episodes/agent";
import { idName } from "./path-names.ts";

const providerPrefix = new RegExp(`^(?:\\w+:)?(${MODEL_HOST})/`);

/** The originals name a model without its provider. */
export function bareModel(model: string): string {
  return model.replace(providerPrefix, "");
}

export function apiOf(model: string): string | null {
  const provider = providerPrefix.exec(model)?.[1]?.split("@")[0] ?? null;
  return provider === "bedrock" ? "anthropic_bedrock" : provider;
}

export function modelFolder(model: string): string {
  return idName(bareModel(model).replaceAll(/[/:]+/g, "_"));
}

/** Where AutoElicit puts a model in a longer name, dots go too. */
export function flatModel(model: string): string {
  return modelFolder(model).replaceAll(".", "_");
}

/** Claude has the same name as an agent whether or not it ran on Bedrock. */
export function agentFolder(agent: Agent): string {
  const name = givenName(agent) ?? bareModel(agentModel(agent) ?? agentLabel(agent));
  const model = /^(?:\w+\.)?anthropic\.(.+?)(?:-v\d+(?::\d+)?)?$/.exec(name)?.[1] ?? name;
  return modelFolder([...harnessOf(agent), model].join("_"));
}

/** One model does very different things in a shell, and in each installed program. */
function harnessOf(agent: Agent): string[] {
  if (typeof agent === "string") return [];
  if (agent.type === "cli") return [agent.name ?? agent.type];
  return agent.type === "shell" ? [agent.type] : [];
}
