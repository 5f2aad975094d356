import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { projectFolder } from "@mishap/bootstrap/folders";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { compile } from "json-schema-to-typescript";
import { expect, test } from "vitest";
import { fetchOpenApi, type Operation, operationsOf, payloadOf } from "../releases/describe-routes.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { startServer } from "./start-server.ts";

const document = await fetchOpenApi(projectFolder);
const operations = new Map(operationsOf(document));
/** `wait` is made of two others. */
const methods = [CoordinatorClient.prototype, new CoordinatorClient({ url: "http://127.0.0.1", token: "t" })]
  .flatMap((holder) => Object.getOwnPropertyNames(holder))
  .filter((name) => !["constructor", "url", "wait"].includes(name));

/** The first request that a method sends. */
async function requestOf(method: string, args: unknown[]) {
  let seen: { route: string; query: object; body: string } | undefined;
  using server = await startServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    seen ??= {
      route: `${request.method} ${pathname}`,
      query: Object.fromEntries(searchParams),
      body: await text(request),
    };
    response.writeHead(400).end();
  });
  const result = new CoordinatorClient({ url: server.url, token: "t" })[method](...args);
  await expect(result.next?.() ?? result).rejects.toThrow("400");
  return seen;
}

const pathArguments = ["a/0", "a/1", "a/2"];

/** Each method's route, found by calling it. Path parameters must come first, in order, and be escaped. */
const routes = new Map<string, string | undefined>();
for (const method of methods) {
  const { route } = await requestOf(method, pathArguments);
  const filled = (name: string) => {
    const values = pathArguments.values();
    return name.replaceAll(/\{\w+\}/g, () => encodeURIComponent(values.next().value));
  };
  routes.set(method, operations.keys().find((name) => filled(name) === route) ?? route);
}

function partsOf(method: string) {
  const { parameters = [], requestBody, responses }: Operation = operations.get(routes.get(method));
  const inPath = parameters.filter((each) => each.in === "path").length;
  const body = requestBody?.content["application/json"]?.schema;
  const forms = body?.anyOf ?? [body ?? {}];
  const hasFields = forms.some((form) => form.$ref || Object.keys(form.properties ?? {}).length > 0);
  const takesForm = "multipart/form-data" in (requestBody?.content ?? {});
  const success = Object.entries(responses).find(([status]) => status.startsWith("2"))?.[1].content ?? {};
  const answer = (success["application/json"] ?? success["text/event-stream"])?.schema;
  return {
    inPath,
    body: hasFields ? body : undefined,
    takesForm,
    query: parameters.filter((each) => each.in === "query"),
    queryAt: inPath + Number(hasFields || takesForm),
    answer: answer && payloadOf(answer),
  };
}

test("each route has one method, and each method a route", () => {
  expect([...routes.values()].sort()).toEqual([...operations.keys()].sort());
});

test.each(methods)("%s sends its body and its query", async (method) => {
  const { inPath, body, takesForm, query } = partsOf(method);
  const parameters = Object.fromEntries(query.map(({ name }) => [name, "7"]));
  const args = [
    ...pathArguments.slice(0, inPath),
    ...(body ? [{ field: 1 }] : []),
    ...(takesForm ? [new FormData()] : []),
    ...(query.length > 0 ? [parameters] : []),
  ];
  expect(await requestOf(method, args)).toMatchObject({
    query: parameters,
    ...(body && { body: '{"field":1}' }),
  });
});

const comparisons = `
type Args<Method extends keyof Client> = Client[Method] extends (...args: infer All) => unknown ? Required<All> : never;
type Answer<Method extends keyof Client> = Client[Method] extends (...args: never) => infer Result
  ? Result extends AsyncGenerator<infer Item> ? Item : Awaited<Result> : never;
type Fields<Value> = Exclude<Value, string | null | undefined>;
type Keys<Value> = Value extends unknown ? keyof { [Key in keyof Value as string extends Key ? never : Key]: 0 } : never;
type Within<Narrow extends Wide, Wide> = Narrow;
`;

/** Lines that compile only if a method's types are those of its route. Adds the schemas that they name. */
function assertionsFor(method: string, schemas: Record<string, object>): string[] {
  const { inPath, body, query, queryAt, answer } = partsOf(method);
  const lines: string[] = [];
  function compare(part: string, ours: string, schema: object, isSent: boolean) {
    schemas[`${method}_${part}`] = schema;
    const theirs = `Api["${method}_${part}"]`;
    const pairs = isSent
      ? [
          [`Fields<${ours}>`, theirs],
          [`Keys<Fields<${ours}>>`, `Keys<Fields<${theirs}>>`],
          [`Keys<Fields<${theirs}>>`, `Keys<Fields<${ours}>>`],
        ]
      : [
          [ours, theirs],
          [theirs, ours],
          [`Keys<${ours}>`, `Keys<${theirs}>`],
          [`Keys<${theirs}>`, `Keys<${ours}>`],
        ];
    lines.push(...pairs.map(([a, b], index) => `type ${method}_${part}${index} = Within<${a}, ${b}>;`));
  }
  // `upload` gives its answer's one field, and `savedSuite` adds a header to its answer.
  const reshaped = { upload: '{ hash: Answer<"upload"> }', savedSuite: 'Answer<"savedSuite">["suite"]' };
  if (answer) compare("answer", reshaped[method] ?? `Answer<"${method}">`, answer, false);
  if (body) compare("body", `Args<"${method}">[${inPath}]`, body, true);
  if (query.length > 0) {
    const properties = Object.fromEntries(query.map(({ name, schema }) => [name, asWritten(name, schema)]));
    const required = query.filter((each) => each.required).map(({ name }) => name);
    const ours = `Omit<NonNullable<Args<"${method}">[${queryAt}]>, "signal" | "idempotencyKey">`;
    compare("query", ours, { type: "object", properties, required }, true);
  }
  return lines;
}

/** A cursor is an earlier page's `next`, and a switch is text only in the address. */
function asWritten(name: string, schema) {
  if (name === "cursor") return { type: ["string", "null"] };
  if (name === "limit") return { type: "number" };
  return schema.type === "string" && !schema.minLength && (schema.enum?.includes("true") ?? true)
    ? { anyOf: [schema, { type: "boolean" }] }
    : schema;
}

/** The generator knows nothing of `propertyNames`. */
function withNamedKeys(_key: string, schema) {
  const names = schema?.propertyNames?.enum;
  if (!names) return schema;
  const properties = Object.fromEntries(names.map((name) => [name, schema.additionalProperties]));
  return { type: "object", properties, required: schema.required };
}

async function typeErrors(spoil = (_schemas) => {}): Promise<string[]> {
  const schemas = {};
  const lines = methods.flatMap((method) => assertionsFor(method, schemas));
  const api = JSON.parse(
    JSON.stringify(
      { ...document, properties: schemas, required: Object.keys(schemas), paths: undefined },
      withNamedKeys,
    ),
  );
  spoil(api.properties);
  const options = {
    format: false,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unknownAny: false,
    bannerComment: "",
  };
  const source = [
    `import type { CoordinatorClient as Client } from "${projectFolder}/libs/client/src/coordinator-client.ts";`,
    ...lines,
    comparisons,
    await compile({ type: "object", ...api }, "Api", options),
  ];
  await using folder = await temporaryFolder();
  await writeFile(join(folder.path, "check.mts"), source.join("\n"));
  const flags =
    "--strict --noEmit --skipLibCheck --allowImportingTsExtensions --module nodenext --pretty false";
  const { stdout, error } = spawnSync(
    join(projectFolder, "node_modules/.bin/tsc"),
    [...flags.split(" "), "check.mts"],
    {
      cwd: folder.path,
      encoding: "utf8",
    },
  );
  if (error) throw error;
  const errors = stdout.split(/\n(?=\S)/).filter(Boolean);
  return errors.map(
    (each) => `${source[Number(/^check.mts\((\d+)/.exec(each)?.[1]) - 1]?.split(" ")[1]}: ${each}`,
  );
}

test("each method's arguments and answer have the types that the API declares", async () => {
  expect(await typeErrors()).toEqual([]);
});

test("the comparison notices a type that has drifted", async () => {
  const errors = await typeErrors((schemas) => {
    schemas.episodes_query.properties.agent = { type: "string" };
    schemas.resume_body = { type: "object", properties: { budgetUsd: { type: "string" } } };
    schemas.finding_answer = schemas.seed_answer;
  });
  expect(new Set(errors.map((each) => /^\D+/.exec(each)[0]))).toEqual(
    new Set(["episodes_query", "resume_body", "finding_answer"]),
  );
});
