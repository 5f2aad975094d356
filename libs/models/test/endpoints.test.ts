import { inspect } from "node:util";
import { Model } from "@mishap/schemas/common/model";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { missingCredentials } from "../src/clients/missing-credentials.ts";
import { priceOf } from "../src/pricing/price-of.ts";
import { local, standIn } from "./stand-in.ts";

const named = "vllm@big-box/Qwen/Qwen3-8B";

test("a named endpoint and the plain one each get their own requests", async () => {
  await using other = await startModelServer(() => "From the big box");
  await using models = await standIn(local, ["From the plain one"], {
    VLLM_BIG_BOX_BASE_URL: other.env.VLLM_BASE_URL,
    VLLM_BIG_BOX_API_KEY: other.env.VLLM_API_KEY,
  });
  expect(await models.chat({ model: named })).toMatchObject({
    text: "From the big box",
    provenance: { model: named },
  });
  expect(await models.chat()).toMatchObject({ text: "From the plain one" });
  expect(other.requests).toMatchObject([{ model: "Qwen/Qwen3-8B" }]);
  expect(models.spending).toMatchObject([{ model: named }, { model: local }]);
});

test.each([
  ["no key does not borrow the plain endpoint's", undefined],
  ["a wrong key names its variable, and does not quote it", "wrong-secret"],
])("an endpoint with %s", async (_, key) => {
  // Both servers take the key in VLLM_API_KEY.
  await using other = await startModelServer();
  await using models = await standIn(named, [], {
    VLLM_BIG_BOX_BASE_URL: other.env.VLLM_BASE_URL,
    VLLM_BIG_BOX_API_KEY: key,
  });
  const error = await models.chat().catch((error) => error);
  expect(error).toMatchObject({
    name: "JobBlocked",
    message: expect.stringContaining("check VLLM_BIG_BOX_API_KEY"),
  });
  expect(inspect(error)).not.toContain("wrong-secret");
});

test("headers that are meant for OpenAI do not reach a named endpoint", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Gateway-Key: ambient");
  await using other = await startModelServer();
  await using models = await standIn(named, [], {
    VLLM_BIG_BOX_BASE_URL: other.env.VLLM_BASE_URL,
    VLLM_BIG_BOX_API_KEY: other.env.VLLM_API_KEY,
  });
  await models.chat();
  expect(JSON.stringify(other.requests[0].headers)).not.toContain("ambient");
});

test("an unknown endpoint is refused with the names that there are", () => {
  const url = "http://127.0.0.1:8000/v1";
  const env = { VLLM_BASE_URL: url, VLLM_BIG_BOX_BASE_URL: url, VLLM_AGENT_BASE_URL: "" };
  expect(missingCredentials(env, "vllm@bigbox/m")).toBe(
    'vllm@bigbox/m needs VLLM_BIGBOX_BASE_URL to be set: no endpoint is named "bigbox" (there are: big-box)',
  );
});

test("a model has its own price on each endpoint", () => {
  const prices = { [named]: { input: 1, output: 2 } };
  expect([priceOf(named, prices), priceOf(local, prices)]).toEqual([prices[named], undefined]);
});

test.each(["vllm@/m", "vllm@Judge/m", "vllm@http://host/v1/m", "vllm@10.0.0.1/m", "openai@judge/m"])(
  "a job cannot name %s",
  (model) => {
    expect(Model.safeParse(model).error?.message).toContain("vllm@NAME");
  },
);
