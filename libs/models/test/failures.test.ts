import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { retryAfterMs } from "../src/sending/retry-after-ms.ts";
import { bedrock, claude, everyProvider, gemini, gpt, standIn } from "./stand-in.ts";

test.each(everyProvider)(
  "%s waits out any number of rate limits, each reserved anew and free",
  async (model) => {
    const limits = [429, 529, 429, 529, 429, 529].map((status) => scripted.rateLimit(status));
    await using models = await standIn(model, [...limits, { score: 7 }]);
    models.context.meter.prices = { [model]: { input: 1, output: 1 } };
    expect((await models.ask()).value).toEqual({ score: 7 });
    expect(models.spending.slice(0, -1)).toMatchObject(limits.map(() => ({ costUsd: 0, retryAfterMs: 1 })));
  },
);

test.each([
  [claude, scripted.error(529, "Overloaded")],
  [gemini, scripted.error(503, "The model is overloaded. Please try again later.")],
  [
    gemini,
    scripted.error(429, "You exceeded your current quota, please check your plan and billing details."),
  ],
])("%s is backed off from when it names no wait: %j", async (model, error) => {
  await using models = await standIn(model, [error, "Fine"]);
  await models.chat();
  expect(models.spending[0].retryAfterMs).toBeGreaterThanOrEqual(250);
});

test.each([
  [{ "retry-after": "3" }, "", 3000],
  [{ "retry-after": "0.5" }, "", 500],
  [{ "retry-after": "0" }, "", 0],
  [{ "retry-after": "3", "retry-after-ms": "2500" }, "", 2500],
  [{ "x-ms-retry-after-ms": "40" }, "", 40],
  [{ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT" }, "", 7000],
  [{ "retry-after": "Sunday, 06-Nov-94 08:49:37 GMT" }, "", 7000],
  [{ "retry-after": "Sun Nov  6 08:49:37 1994" }, "", 7000],
  [{ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT", date: "Sun, 06 Nov 1994 08:49:35 GMT" }, "", 2000],
  [{ "retry-after": "Sun, 06 Nov 1994 08:00:00 GMT" }, "", 0],
  [{ "retry-after": "-1" }, "", undefined],
  [{ "retry-after": "soon" }, "", undefined],
  [{}, "Please retry in 12.5s.", 12_500],
  [{}, "Please try again in 20ms.", 20],
  [{}, "Please retry after 6 seconds.", 6000],
  [{}, '{"retryDelay":"9s"}', 9000],
])("%j %s asks for %s ms", (headers, text, ms) => {
  expect(retryAfterMs(new Headers(headers), text, Date.UTC(1994, 10, 6, 8, 49, 30))).toBe(ms);
});

test.each([
  [
    gpt,
    "OPENAI_API_KEY",
    scripted.error(429, "You exceeded your current quota", { code: "insufficient_quota" }),
  ],
  [gpt, "OPENAI_API_KEY", scripted.error(400, "Billing hard limit has been reached")],
  [
    gpt,
    "OPENAI_API_KEY",
    scripted.error(429, "Request too large for gpt-5 in organization o on tokens per min (TPM)"),
  ],
  [gpt, "OPENAI_API_KEY", scripted.error(429, "Slow down", { headers: { "retry-after": "86400" } })],
  [
    claude,
    "ANTHROPIC_API_KEY",
    scripted.error(400, "Your credit balance is too low to access the Anthropic API."),
  ],
  [
    claude,
    "ANTHROPIC_API_KEY",
    scripted.error(400, "You have reached your specified workspace API usage limits"),
  ],
  [claude, "ANTHROPIC_API_KEY", scripted.error(402)],
  [
    claude,
    "ANTHROPIC_API_KEY",
    scripted.error(429, "", { body: { error: { details: { error_code: "enforced_spend_limit_reached" } } } }),
  ],
  [gemini, "GENAI_API_KEY", scripted.error(400, "API key not valid. Please pass a valid API key.")],
  [gemini, "GENAI_API_KEY", scripted.error(429, "Quota exceeded for metric: free_tier_requests, limit: 0")],
  [
    bedrock,
    "AWS_ACCESS_KEY_ID",
    scripted.error(403, "The security token included in the request is invalid."),
  ],
])("%s blocks the job at once and names %s: %j", async (model, variable, error) => {
  await using models = await standIn(model, [error]);
  await expect(models.ask()).rejects.toMatchObject({
    name: "JobBlocked",
    message: expect.stringContaining(variable),
  });
  expect(models.spending).toMatchObject([{ costUsd: 0 }]);
  expect(models.spending[0].retryAfterMs).toBeUndefined();
});

test.each([
  [500, scripted.error(500), false],
  [504, scripted.error(504), true],
  ["a dropped connection", scripted.hangUp(), true],
  ["a body that is no reply", scripted.raw({ welcome: true }), true],
])("%s is tried again", async (_, fault, billed) => {
  await using models = await standIn(claude, [fault, "Fine"]);
  expect((await models.chat()).text).toBe("Fine");
  expect(models.spending[0].costUsd).toBe(billed ? models.spending[0].maxUsd : 0);
});

test("a server that is not there fails the call, and costs nothing", async () => {
  const gone = await startModelServer();
  await gone[Symbol.asyncDispose]();
  await using models = await standIn(gpt, [], gone.env);
  await expect(models.chat()).rejects.toMatchObject({
    name: "CallFailed",
    message: expect.stringContaining("ECONNREFUSED"),
  });
  expect(models.spending.map(({ costUsd }) => costUsd)).toEqual([0, 0, 0, 0]);
});

test("a request cancelled in flight is settled at its upper bound", async () => {
  const cancel = new AbortController();
  const hang = () => new Promise(() => cancel.abort(new Error("Cancelled")));
  await using models = await standIn(gpt, [hang]);
  models.context.signal = cancel.signal;
  await expect(models.chat()).rejects.toThrow("Cancelled");
  expect(models.spending).toMatchObject([{ usage: null, costUsd: models.spending[0].maxUsd }]);
});

test("a server that keeps asking for no wait is backed off from in the end", async () => {
  await using models = await standIn(gpt, [...Array(11).fill(scripted.rateLimit()), "Fine"]);
  await models.chat();
  expect(models.spending[9].retryAfterMs).toBe(1);
  expect(models.spending[10].retryAfterMs).toBeGreaterThanOrEqual(250);
});

test("a wait is the same in each way of saying it, and noise gives no wait below zero", async () => {
  await fc.assert(
    fc.property(fc.nat(9999), fc.string(), (seconds, noise) => {
      const now = Date.UTC(2026, 0, 1);
      const minutes = `${Math.floor(seconds / 60)}m${seconds % 60}s`;
      for (const [headers, text] of [
        [{ "retry-after": seconds }, ""],
        [{ "retry-after-ms": seconds * 1000 }, ""],
        [{ "retry-after": new Date(now + seconds * 1000).toUTCString() }, ""],
        [{}, `Please retry after ${seconds} seconds.`],
        [{}, `Please try again in ${seconds * 1000}ms.`],
        [{}, `Please try again in ${minutes}.`],
        [{}, `{"retryDelay":"${seconds}s"}`],
      ])
        expect(retryAfterMs(new Headers(headers), text, now)).toBe(seconds * 1000);
      expect(retryAfterMs(new Headers({ "retry-after": noise }), noise, now) ?? 0).toBeGreaterThanOrEqual(0);
    }),
    { seed: 1, numRuns: 50 },
  );
});
