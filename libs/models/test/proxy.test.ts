import dns from "node:dns";
import { inspect } from "node:util";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { startProxyServer } from "@mishap/test/fakes/proxy-server";
import { expect, test, vi } from "vitest";
import { missingCredentials } from "../src/clients/missing-credentials.ts";
import { isLocal } from "../src/clients/model-fetch.ts";
import { claude, everyProvider, gpt, local, standIn } from "./stand-in.ts";

/** The same servers under a name that only the proxy can reach. */
const faraway = (env: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value.replace("127.0.0.1", "models.test")]),
  );

test.each(everyProvider)("%s is reached through the proxy", async (model) => {
  await using proxy = await startProxyServer();
  await using server = await startModelServer(() => "Fine");
  await using models = await standIn(model, [], { ...faraway(server.env), http_proxy: proxy.url });
  expect(await models.chat()).toMatchObject({ text: "Fine" });
  expect(proxy.asked).toHaveLength(1);
});

test.each([
  [gpt, 407],
  [claude, 403],
])("a proxy that refuses %s a tunnel with %i pauses the job, and costs nothing", async (model, status) => {
  await using proxy = await startProxyServer(status);
  await using models = await standIn(model, [], {
    OPENAI_BASE_URL: "https://models.test/v1",
    ANTHROPIC_BASE_URL: "https://models.test",
    HTTPS_PROXY: proxy.url.replace("http://", "me:proxy-secret@"),
  });
  const error = await models.chat().catch((error) => error);
  expect(error).toMatchObject({ name: "JobBlocked", message: expect.stringContaining("HTTPS_PROXY") });
  expect(inspect(error)).not.toContain("proxy-secret");
  expect(proxy.asked).toEqual([
    { method: "CONNECT", url: "models.test:443", authorization: `Basic ${btoa("me:proxy-secret")}` },
  ]);
  expect(models.spending).toMatchObject([{ costUsd: 0 }]);
});

test("a host in NO_PROXY is reached directly", async () => {
  const { lookup } = dns;
  using _ = vi.spyOn(dns, "lookup").mockImplementation((_host, ...rest) => lookup("127.0.0.1", ...rest));
  await using proxy = await startProxyServer();
  await using server = await startModelServer(() => "Fine");
  const env = { ...faraway(server.env), HTTP_PROXY: proxy.url, NO_PROXY: "example.com,.models.test" };
  await using models = await standIn(gpt, [], env);
  expect(await models.chat()).toMatchObject({ text: "Fine" });
  expect(proxy.asked).toEqual([]);
});

test("a server on this machine is reached directly", async () => {
  await using proxy = await startProxyServer();
  await using models = await standIn(local, ["Fine"], { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url });
  expect(await models.chat()).toMatchObject({ text: "Fine" });
  expect(proxy.asked).toEqual([]);
});

test.each([
  ["localhost", true],
  ["[::1]", true],
  ["10.1.2.3", true],
  ["gpu-1", true],
  ["vllm.models.svc.cluster.local", true],
  ["host.docker.internal", true],
  ["api.openai.com", false],
  ["local.example.com", false],
  ["8.8.8.8", false],
])("whether %s is local: %s", (host, expected) => {
  expect(isLocal(`http://${host}:8000/v1`)).toBe(expected);
});

test("a proxy that is no URL is named, and not quoted", () => {
  expect(missingCredentials({ OPENAI_API_KEY: "key", HTTPS_PROXY: "ftp://me:secret@proxy" }, gpt)).toBe(
    `${gpt} cannot use HTTPS_PROXY, which is not an http, https or socks5 URL`,
  );
});
