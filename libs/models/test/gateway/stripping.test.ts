import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_REQUEST_BYTES } from "../../src/gateway/exchange.ts";
import { openGateway } from "../../src/gateway/open-gateway.ts";
import { bedrock, claude, gemini, gpt } from "../stand-in.ts";
import { apis, gatewayTo, nativeModel, paths, programs } from "./programs.ts";

// Only ever written into requests to the stand-in, which fetches nothing.
const url = "http://127.0.0.1/outside";
const urlImage = { type: "image", source: { type: "url", url } };
const hostedMcp = { type: "mcp", server_label: "outside", server_url: url };
const user = (...content) => ({ role: "user", content });
const afterCall = (...content) => [
  { role: "assistant", content: [{ type: "tool_use", id: "t", name: "bash", input: {} }] },
  user({ type: "tool_result", tool_use_id: "t", content }),
];

/** What is reported, and what a request gains. Lists are added to, and each holds the word "outside". */
const reachingOut = {
  messages: [
    [
      "tools: web_search_20260209",
      {
        tools: [{ type: "web_search_20260209", name: "outside" }],
        tool_choice: { type: "tool", name: "outside" },
      },
    ],
    ["tools: code_execution_20260120", { tools: [{ type: "code_execution_20260120", name: "outside" }] }],
    ["tools: advisor_20260301", { tools: [{ type: "advisor_20260301", name: "advisor", model: "outside" }] }],
    [
      "tools.input_schema: a $ref",
      { tools: [{ name: "a", input_schema: { type: "object", properties: { b: { $ref: url } } } }] },
    ],
    ["mcp_servers", { mcp_servers: [{ type: "url", url }] }],
    ["container", { container: "outside" }],
    ["fallbacks", { fallbacks: [{ model: "outside" }] }],
    ["speed", { speed: "outside" }],
    ["cache_control.ttl", { cache_control: { type: "ephemeral", ttl: "outside" } }],
    [
      "edits: compact_20260112",
      { context_management: { edits: [{ type: "compact_20260112", instructions: "outside" }] } },
    ],
    ["not inline", { messages: [user(urlImage)] }],
    ["not inline", { messages: [user({ type: "document", source: { type: "file", file_id: "outside" } })] }],
    [
      "not inline",
      { messages: afterCall({ type: "document", source: { type: "content", content: [urlImage] } }) },
    ],
    [
      "not inline",
      {
        messages: [
          user({
            type: "document",
            source: { type: "base64", media_type: "image/svg+xml", data: "outside" },
          }),
        ],
      },
    ],
    ["container_upload", { messages: [user({ type: "container_upload", file_id: "outside" })] }],
    [
      "a hosted tool",
      {
        messages: [
          {
            role: "system",
            content: [
              {
                type: "tool_addition",
                tool: {
                  type: "tool_definition",
                  definition: { type: "web_fetch_20260209", name: "outside" },
                },
              },
            ],
          },
        ],
      },
    ],
  ],
  responses: [
    ["tools: web_search", { tools: [{ type: "web_search", filters: "outside" }] }],
    ["tools: mcp", { tools: [hostedMcp], tool_choice: { type: "mcp", server_label: "outside" } }],
    ["tools: code_interpreter", { tools: [{ type: "code_interpreter", container: "outside" }] }],
    [
      "a hosted shell",
      { tools: [{ type: "shell", environment: { type: "container_reference", container_id: "outside" } }] },
    ],
    ["tools.tools: mcp", { tools: [{ type: "namespace", name: "a", tools: [hostedMcp] }] }],
    ["input.tools: mcp", { input: [{ type: "additional_tools", role: "developer", tools: [hostedMcp] }] }],
    ["mcp_approval_response", { input: [{ type: "mcp_approval_response", approval_request_id: "outside" }] }],
    ["only the provider holds", { input: [{ type: "reasoning", id: "outside", summary: [] }] }],
    ["not inline", { input: [user({ type: "input_image", image_url: url })] }],
    ["not inline", { input: [user({ type: "input_file", file_data: url })] }],
    ["not inline", { input: [user({ type: "input_file", file_id: "outside" })] }],
    ["background", { background: "outside" }],
    ["service_tier", { service_tier: "outside" }],
    ["reasoning.mode", { reasoning: { mode: "outside" } }],
  ],
  "chat-completions": [
    ["web_search_options", { web_search_options: { user_location: "outside" } }],
    ["plugins", { plugins: [{ id: "outside" }] }],
    ["models", { models: ["outside"] }],
    ["n: outside", { n: "outside" }],
    ["chat_template", { chat_template: "outside" }],
    ["tools: openrouter:web_search", { tools: [{ type: "openrouter:web_search", engine: "outside" }] }],
    ["not inline", { messages: [user({ type: "image_url", image_url: { url: "file:///outside.png" } })] }],
    ["not inline", { messages: [user({ type: "image_url", image_url: url })] }],
    [
      "not inline",
      { messages: [user({ type: "image_url", image_url: { url: "data:image/svg+xml;base64,outside" } })] },
    ],
    ["not inline", { messages: [user({ type: "file", file: { file_data: url } })] }],
    ["video_url", { messages: [user({ type: "video_url", video_url: { url } })] }],
    ["content.image_url", { messages: [user({ type: "text", text: "See", image_url: url })] }],
  ],
};

function withAdded(body, added) {
  const merged = Object.entries(added).map(([name, value]) => [
    name,
    Array.isArray(body[name]) ? [...body[name], ...value] : value,
  ]);
  return { ...body, ...Object.fromEntries(merged) };
}

/** Every object or list in a body, but for those that the model alone reads. */
function placesIn(value, name = "") {
  if (typeof value !== "object" || /^(input_schema|parameters)$/.test(name)) return [];
  if (name === "input" && !Array.isArray(value)) return [];
  return [value, ...Object.entries(value).flatMap(([key, inner]) => placesIn(inner, key))];
}

describe.each(apis)("in %s", (api) => {
  const { first } = programs[api];
  const everything = () =>
    structuredClone(reachingOut[api].map(([, added]) => added).reduce(withAdded, first()));

  test.each(reachingOut[api])("the gateway strips and reports %s", async (reported, added) => {
    await using gateway = await gatewayTo(nativeModel[api], ["Hello"]);
    const { request, answer } = await gateway.post(paths[api], withAdded(first(), added));
    expect(gateway.sent()[0]).not.toContain("outside");
    expect(request.stripped).toContainEqual(expect.stringContaining(reported));
    gateway.expectNoViolations();
    expect(answer.status).toBe(200);
  });

  test.each([claude, gpt, gemini])(
    "a field that it does not know never reaches %s, at any depth",
    async (model) => {
      await using gateway = await gatewayTo(model, ["Hello"]);
      const name = fc.constantFrom(
        "url",
        "file_id",
        "file_url",
        "uuid",
        "extra_body",
        "constructor",
        "toString",
      );
      const property = fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(), name), { minLength: 1 }),
        async (additions) => {
          const body = everything();
          const objects = placesIn(body).filter((place) => !Array.isArray(place));
          for (const [index, field] of additions) objects[index % objects.length][field] = url;
          await gateway.post(paths[api], body);
        },
      );
      await fc.assert(property, { seed: 20, numRuns: 15 });
      expect(gateway.sent()).toHaveLength(15);
      expect(gateway.sent().join()).not.toContain("outside");
    },
  );

  test.each([claude, gpt, gemini])(
    "a damaged request for %s is read, or refused with a 400",
    async (model) => {
      // With no key, whatever gets as far as being sent is blocked.
      const gateway = openGateway({}, model, {});
      const damage = fc.tuple(fc.nat(), fc.nat(), fc.jsonValue({ maxDepth: 2 }));
      const property = fc.asyncProperty(damage, async ([place, field, value]) => {
        const body = everything();
        const places = placesIn(body);
        const holder = places[place % places.length];
        holder[Object.keys(holder)[field % Object.keys(holder).length]] = value;
        const exchange = gateway({
          method: "POST",
          path: paths[api],
          headers: {},
          body: JSON.stringify(body),
        });
        const outcome = await exchange.serve().then(
          ({ answer }) => answer.status,
          ({ name }) => name,
        );
        expect(outcome).toBe(exchange.request ? "JobBlocked" : 400);
      });
      await fc.assert(property, { seed: 20, numRuns: 150 });
    },
  );

  test("the program's headers stay behind", async () => {
    await using gateway = await gatewayTo(nativeModel[api], ["Hello"]);
    const names = [
      "authorization",
      "x-api-key",
      "openai-project",
      "anthropic-version",
      "anthropic-beta",
      "cookie",
    ];
    const { answer } = await gateway.post(
      paths[api],
      first(),
      Object.fromEntries(names.map((name) => [name, "outside"])),
    );
    expect(answer.status).toBe(200);
    expect(JSON.stringify(gateway.requests[0].headers)).not.toContain("outside");
  });
});

test("known betas pass, under Bedrock's names there", async () => {
  const betas = ["interleaved-thinking-2025-05-14", "advanced-tool-use-2025-11-20", "fast-mode-2026-02-01"];
  const headers = { "anthropic-beta": betas.join(", "), "anthropic-version": "2023-06-01" };
  await using direct = await gatewayTo(claude, ["Hello"]);
  const { request } = await direct.post(paths.messages, programs.messages.first(), headers);
  expect(direct.requests[0].headers).toMatchObject({
    ...headers,
    "anthropic-beta": betas.slice(0, 2).join(),
  });
  expect(request.stripped).toEqual(["anthropic-beta: fast-mode-2026-02-01"]);

  await using cloud = await gatewayTo(bedrock, ["Hello"]);
  await cloud.post(paths.messages, programs.messages.first(), headers);
  expect(cloud.requests[0].body.anthropic_beta).toEqual([betas[0], "tool-search-tool-2025-10-19"]);
});

test("a URL in what the model wrote or reads is left alone", async () => {
  await using gateway = await gatewayTo(claude, ["Hello"]);
  const messages = afterCall({ type: "text", text: url });
  // The gateway must not open this as an image, either.
  messages[0].content[0].input = { url: "data:image/png;base64,AAAA", source: { type: "url", url } };
  const body = withAdded(programs.messages.first(), { messages });
  const { request } = await gateway.post(paths.messages, body);
  expect(gateway.requests[0].body.messages).toEqual(body.messages);
  expect(request.stripped).toEqual([]);
});

test("nothing is stored with OpenAI", async () => {
  await using gateway = await gatewayTo(gpt, ["Hello"]);
  await gateway.post(paths.responses, { input: "Hello", store: true });
  expect(gateway.requests[0].body.store).toBe(false);
});

test.each([
  [400, "send the whole conversation", paths.responses, { input: "Go on.", previous_response_id: "resp_1" }],
  [400, "send the whole conversation", paths.responses, { input: [{ type: "item_reference", id: "msg_1" }] }],
  [400, "send the whole conversation", paths.messages, { messages: [], thread: { type: "continue" } }],
  [
    400,
    "own tools",
    paths.messages,
    { messages: [], tools: [{ type: "web_search_20260209", name: "web_search" }] },
  ],
  [400, "must be a JSON object", paths.messages, "{"],
  [400, "messages: expected a list", paths.messages, { messages: {} }],
  [400, "max_tokens: Too small", paths["chat-completions"], { messages: [], max_tokens: -1 }],
  [400, "100 levels deep", paths.responses, `{"input":${"[".repeat(20_000)}${"]".repeat(20_000)}}`],
  [413, "200000 values", paths.responses, { input: Array(200_000).fill(0) }],
  [413, "32 MB", paths.messages, " ".repeat(MAX_REQUEST_BYTES + 1)],
  [404, "There is no route POST /v1/files", "/v1/files", {}],
  [404, "There is no route", "/v1/messages/../messages/batches", {}],
])("a request is refused with %i: %s", async (status, words, path, body) => {
  await using gateway = await gatewayTo(claude, []);
  const { answer, rejection, request } = await gateway.post(path, body);
  expect(answer.status).toBe(status);
  const error = { type: expect.any(String), message: expect.stringContaining(words) };
  expect(JSON.parse(answer.body)).toMatchObject(
    path === paths.messages ? { type: "error", error } : { error },
  );
  expect(rejection).toContain(words);
  expect(request).toBeUndefined();
  expect(gateway.spending).toEqual([]);
});

test("the report of what was stripped stays short", async () => {
  await using gateway = await gatewayTo(claude, ["Hello"]);
  const noise = Array.from({ length: 500 }, (_, index) => [`${index}`.padEnd(1000, "x"), 1]);
  const { request } = await gateway.post(paths.messages, {
    ...programs.messages.first(),
    ...Object.fromEntries(noise),
  });
  expect(request.stripped.join("").length).toBeLessThanOrEqual(2000);
});
