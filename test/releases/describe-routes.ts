import { join } from "node:path";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { literal, merge, partsOf, type Shape, shapeOf, wordsOf } from "./shape.ts";

export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  contentSchema?: JsonSchema;
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  propertyNames?: JsonSchema;
  [bound: `${"min" | "max" | "exclusive"}${string}`]: number | undefined;
}

type Content = Record<string, { schema?: JsonSchema }>;

export interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema: JsonSchema }[];
  requestBody?: { required?: boolean; content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  components?: object;
}

/** From a checkout's own coordinator. */
export async function fetchOpenApi(checkout: string): Promise<OpenApi> {
  await using folder = await temporaryFolder();
  const { startLocalStack } = await import(join(checkout, "apps/cli/src/stack/start-local-stack.ts"));
  const { PATH, HOME, XDG_CACHE_HOME, MISHAP_CACHE_DIR } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, MISHAP_CACHE_DIR, MISHAP_CONSOLE_DIR: folder.path };
  const stack = await startLocalStack({
    env,
    dataFolder: join(folder.path, "data"),
    services: ["coordinator"],
  });
  try {
    return (await (await fetch(`${stack.url}/openapi.json`)).json()) as OpenApi;
  } finally {
    await stack.stop();
  }
}

/** By a name such as `GET /v1/jobs/{id}`. */
export function operationsOf({ paths }: OpenApi): [string, Operation][] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]): [string, Operation] => [
      `${method.toUpperCase()} ${path}`,
      operation,
    ]),
  );
}

/** Of a server-sent event, what its `data` holds. */
export function payloadOf(schema: JsonSchema): JsonSchema {
  return schema.properties?.data?.contentSchema ?? schema;
}

export function describeRoutes(document: OpenApi): Shape {
  const describeContent = (content: Content = {}, isSent: boolean): Record<string, Shape> =>
    mapValues(content, ({ schema = {} }) => describeSchema(document, payloadOf(schema), isSent));

  const describeOperation = ({ parameters = [], requestBody, responses }: Operation): Shape => {
    const request: Record<string, Shape> = {};
    for (const { name, in: place, required, schema } of parameters)
      request[`${place}:${name}`] = merge(describeSchema(document, schema, true), required ? "" : "optional");
    if (requestBody) {
      const forms = describeContent(requestBody.content, true);
      // The document calls every body required, even one that may be null, which is how an absent one is read.
      const isOptional =
        !requestBody.required || Object.values(forms).some((form) => wordsOf(form).includes("null"));
      request.body = shapeOf([isOptional && "optional"], forms);
    }
    // A status with no content is the document's filler for a route that declares none.
    const declared = Object.entries(responses).filter(([, { content }]) => content);
    const answers = declared.map(([status, { content }]) => [
      `response ${status}`,
      describeContent(content, false),
    ]);
    return { request: shapeOf([], request), ...Object.fromEntries(answers) };
  };
  return mapValues(Object.fromEntries(operationsOf(document)), describeOperation);
}

function describeSchema(document: OpenApi, root: JsonSchema, isSent: boolean): Shape {
  const open = new Set<string>();

  function describe(schema: JsonSchema): Shape {
    const { $ref, anyOf, oneOf, allOf } = schema;
    // An empty default says no more than `optional`, and zod leaves it out wherever an item is transformed.
    const hasDefault = isSent && !["[]", "{}", undefined].includes(JSON.stringify(schema.default));
    const given = hasDefault ? `default:${literal(schema.default)}` : "";
    if ($ref) return merge(follow($ref), given);
    const forms = anyOf ?? oneOf ?? allOf;
    return merge(forms ? forms.map(describe).reduce(either) : describePlain(schema), given);
  }

  function follow(reference: string): Shape {
    if (open.has(reference)) return "any";
    open.add(reference);
    const target = reference
      .split("/")
      .slice(1)
      .reduce((node, key) => Reflect.get(node ?? {}, key), document as object);
    const shape = describe((target ?? {}) as JsonSchema);
    open.delete(reference);
    return shape;
  }

  function describePlain(schema: JsonSchema): Shape {
    const values = valuesOf(schema);
    if (values) return shapeOf(values.map((value) => (value === null ? "null" : `=${literal(value)}`)));
    const {
      type = "any",
      items,
      prefixItems = [],
      properties = {},
      required = [],
      additionalProperties,
    } = schema;
    const parts = mapValues(properties, (field, name) =>
      merge(describe(field), required.includes(name) ? "" : "optional"),
    );
    const listed = [...prefixItems, ...(items ? [items] : [])];
    if (listed.length > 0) parts["[]"] = listed.map(describe).reduce(either);
    if (typeof additionalProperties === "object") parts["*"] = describe(additionalProperties);
    const keys = (valuesOf(schema.propertyNames ?? {}) ?? []).map((key) => `=${literal(key)}`);
    const words = [...[type].flat(), ...keys, ...(isSent ? boundsOf(schema) : [])];
    const tag = required.find((name) => valuesOf(properties[name] ?? {})?.length === 1);
    if (!tag) return shapeOf(words, parts);
    const { [tag]: value = "", ...others } = parts;
    return shapeOf(words, { [`<${tag}${value}>`]: shapeOf(["object"], others) });
  }

  return describe(root);
}

/** Where two objects are both allowed, a field that only one has may be absent. */
function either(a: Shape, b: Shape): Shape {
  const [inA, inB] = [a, b].map((shape) =>
    Object.keys(partsOf(shape)).filter((name) => /^\w/.test(name)),
  ) as [string[], string[]];
  if (inA.length === 0 || inB.length === 0) return merge(a, b);
  const inOne = [...new Set(inA).symmetricDifference(new Set(inB))];
  return merge(merge(a, b), Object.fromEntries(inOne.map((name) => [name, "optional"])));
}

function valuesOf(schema: JsonSchema): unknown[] | undefined {
  return "const" in schema ? [schema.const] : schema.enum;
}

function boundsOf(schema: JsonSchema): (string | false)[] {
  const min = schema.minimum ?? schema.exclusiveMinimum ?? schema.minLength ?? schema.minItems;
  const max = schema.maximum ?? schema.exclusiveMaximum ?? schema.maxLength ?? schema.maxItems;
  const isReal = (bound?: number): boolean =>
    bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  return [isReal(min) && `min:${min}`, isReal(max) && `max:${max}`];
}

function mapValues<Value>(
  record: Record<string, Value>,
  map: (value: Value, key: string) => Shape,
): Record<string, Shape> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
