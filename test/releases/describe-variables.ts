import { glob, readFile } from "node:fs/promises";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { type AnyNode, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import type { Shape } from "./shape.ts";

const NAME = /^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$/;

/** The variables that a checkout's code reads. One that is only set, or named in a message or a comment, is none. */
export async function describeVariables(checkout: string): Promise<Shape> {
  const names = await composedNames(checkout);
  for await (const file of glob("{apps,infra,libs,services}/*/src/**/*.{ts,js}", { cwd: checkout }))
    names.push(...variablesReadBy(await readFile(join(checkout, file), "utf8")));
  const compose = await readFile(join(checkout, "docker-compose.yml"), "utf8");
  names.push(...Array.from(compose.matchAll(/^[^#\n]*?\$\{(\w+)/gm), ([, name]) => `${name} in Compose`));
  return Object.fromEntries(names.sort().map((name) => [name, "read"]));
}

export function variablesReadBy(source: string): string[] {
  const program = parse(stripTypeScriptTypes(source), { ecmaVersion: "latest", sourceType: "module" });
  const names: unknown[] = [];
  const constants = new Map<string, AnyNode>();
  const shapes: AnyNode[] = [];
  const isEnv = (node?: AnyNode | null): boolean =>
    /(^|\.)env$/.test(node ? source.slice(node.start, node.end) : "");

  fullAncestor(program, (node, _state, ancestors) => {
    const parent = ancestors.at(-2);
    const isSet = parent?.type === "AssignmentExpression" && parent.operator === "=" && parent.left === node;
    if (node.type === "MemberExpression" && isEnv(node.object) && !isSet) names.push(nameOf(node.property));
    if (node.type === "VariableDeclarator" && node.init) {
      if (node.id.type === "Identifier") constants.set(node.id.name, node.init);
      else if (isEnv(node.init)) shapes.push(node.id);
    }
    if (node.type === "CallExpression" && nameOf(node.callee) === "readEnvironment")
      shapes.push(...node.arguments.slice(1));
    if (node.type === "CallExpression" && nameOf(node.callee) === "readVariable")
      names.push(...node.arguments.map(nameOf));
  });

  for (const shape of shapes) {
    const found = shape.type === "Identifier" ? constants.get(shape.name) : shape;
    if (found?.type !== "ObjectExpression" && found?.type !== "ObjectPattern") continue;
    for (const entry of found.properties) {
      if (entry.type === "Property") names.push(nameOf(entry.key));
      else shapes.push(entry.argument);
    }
  }
  return names.filter((name): name is string => typeof name === "string" && NAME.test(name));
}

function nameOf(node: AnyNode): unknown {
  return node.type === "Identifier" ? node.name : node.type === "Literal" && node.value;
}

/** These names are put together as the code runs, so it is run on an environment that notes what is asked of it. */
async function composedNames(checkout: string): Promise<string[]> {
  async function load(folder: string, name: string): Promise<Record<string, CallableFunction>> {
    const [file = name] = await Array.fromAsync(glob(`${folder}/src/**/${name}`, { cwd: checkout }));
    return import(join(checkout, file));
  }
  const names: string[] = [];
  const noting = (value?: string): object =>
    new Proxy({}, { get: (_target, name) => names.push(String(name)) && value });

  const { readVmSettings } = await load("services/vm-pool", "read-vm-settings.ts");
  for (const provider of ["ec2", "docker", "vmware", "attached"]) readVmSettings?.(provider, noting());
  const { missingCredentials } = await load("libs/models", "missing-credentials.ts");
  for (const provider of ["openai", "azure", "anthropic", "bedrock", "google", "vllm"])
    for (const model of ["model", "computer-use-preview"])
      for (const value of [undefined, "set"]) missingCredentials?.(noting(value), `${provider}/${model}`);
  return names;
}
