import { inspect } from "node:util";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkModel } from "../src/check-model.ts";
import { missingCredentials } from "../src/clients/missing-credentials.ts";
import { bedrock, claude, gemini, gpt, local, standIn } from "./stand-in.ts";

const { signal } = new AbortController();

describe.each([
  [gpt, "OPENAI_API_KEY", "OPENAI_API_KEY"],
  ["azure/ours", "AZURE_API_KEY", "AZURE_ENDPOINT"],
  [claude, "ANTHROPIC_API_KEY", "ANTHROPIC_API_KEY"],
  [bedrock, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"],
  [gemini, "GENAI_API_KEY", "GENAI_API_KEY"],
  [local, "VLLM_API_KEY", "VLLM_BASE_URL"],
])("%s", (model, key, required) => {
  test("names a missing variable before it reserves anything", async () => {
    await using models = await standIn(model, [], { [required]: " " });
    await expect(models.chat()).rejects.toMatchObject({
      name: "JobBlocked",
      message: `${model} needs ${required} to be set`,
    });
    expect(models.spending).toEqual([]);
  });

  test("names a wrong key, and does not quote it", async () => {
    await using models = await standIn(model, [], { [key]: "wrong-secret" });
    const error = await models.chat().catch((error) => error);
    expect(error).toMatchObject({ name: "JobBlocked", message: expect.stringContaining(`check ${key}`) });
    expect(inspect(error)).not.toContain("wrong-secret");
  });

  test("is checked without a paid request", async () => {
    await using server = await startModelServer();
    expect(await checkModel(server.env, model, signal)).toMatchObject({ fault: null });
    expect(await checkModel({ ...server.env, [key]: "wrong-secret" }, model, signal)).toEqual({
      fault: expect.stringContaining(`check ${key}`),
    });
    expect([server.requests, server.violations]).toEqual([[], []]);
  });
});

test("the process's own variables are not used", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of [
    "OPENAI_API_KEY",
    "OPENAI_ORG_ID",
    "AWS_BEARER_TOKEN_BEDROCK",
    "ANTHROPIC_AUTH_TOKEN",
  ]) {
    vi.stubEnv(name, "ambient");
  }
  await using models = await standIn(local, ["Fine"]);
  for (const model of [local, gpt, claude, bedrock]) await models.chat({ model });
  expect(JSON.stringify(models.requests.map(({ headers }) => headers))).not.toContain("ambient");
});

test("Bedrock takes an API key in place of a key pair", async () => {
  const env = { AWS_BEARER_TOKEN_BEDROCK: "fake-bedrock-key-0123456789", AWS_ACCESS_KEY_ID: "" };
  await using models = await standIn(bedrock, ["Fine"], env);
  await models.chat();
  expect(models.requests[0].headers.authorization).toMatch(/^Bearer /);
});

test.each([
  ["rules", {}, undefined],
  [local, { VLLM_BASE_URL: "http://127.0.0.1:8000/v1" }, undefined],
  ["openai/computer-use-preview", { OPENAI_API_KEY_CUA: "key" }, undefined],
  [gpt, { OPENAI_API_KEY_CUA: "key" }, "OPENAI_API_KEY to be set"],
  [gpt, { OPENAI_API_KEY: "two\nlines" }, "line break"],
  [local, { VLLM_BASE_URL: "localhost:8000" }, "http or https URL"],
  [local, { VLLM_BASE_URL: "http://me:secret@127.0.0.1/v1" }, "no user name or password"],
])("%s with %j lacks %s", (model, env, problem) => {
  expect(missingCredentials(env, model)).toEqual(problem && expect.stringContaining(problem));
});
