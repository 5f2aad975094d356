import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { defineRequest } from "@mishap/schemas/subjects/contract";
import { startRelay } from "@mishap/test/faults/relay";
import { startTestBus } from "@mishap/test/support/test-bus";
import { expect, test } from "vitest";
import { z } from "zod";
import { Bus } from "../src/bus.ts";
import { nextTurn, RequestFailed, ServiceUnreachable } from "../src/requests.ts";

const echo = defineRequest({ subject: "mishap.test.echo", input: z.string(), output: z.string() });

test("carries a value beyond the server's message limit, and leaves no blob behind", async () => {
  await using stack = await startTestBus();
  stack.bus.requests.answer(echo, async (text) => text);
  const large = "é".repeat(2_000_000);
  expect((await stack.bus.requests.send(echo, large)) === large).toBe(true);
  const entries = await readdir(join(stack.folder, "blobs"), { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isFile())).toEqual([]);
});

test("reaches the replica that it names", async () => {
  await using stack = await startTestBus();
  for (const replica of ["a", "b"]) stack.bus.requests.answer(echo, async () => replica, { replica });
  expect(await stack.bus.requests.send(echo, "", { replica: "b" })).toBe("b");
});

test("tells an absent service from a failing one", async () => {
  await using stack = await startTestBus();
  await expect(stack.bus.requests.send(echo, "")).rejects.toThrow(ServiceUnreachable);
  stack.bus.requests.answer(echo, () => Promise.reject(new Error("disk full")));
  await expect(stack.bus.requests.send(echo, "")).rejects.toThrow(
    new RequestFailed("mishap.test.echo: disk full"),
  );
});

test("a request that NATS has lost fails once NATS is back, and not only at its timeout", async () => {
  await using stack = await startTestBus();
  using relay = await startRelay(stack.natsUrl);
  await using parts = new AsyncDisposableStack();
  const bus = parts.adopt(await Bus.connect(relay.url, stack.blobs, stack.logger), (open) => open.close());
  stack.bus.requests.answer(echo, () => relay.cutOff(0).then(() => new Promise(() => {})));
  await stack.bus.ping();
  await expect(bus.requests.send(echo, "", { timeoutMs: 3_600_000 })).rejects.toThrow(ServiceUnreachable);
});

test("insists until the service answers", async () => {
  await using stack = await startTestBus();
  let requests = 0;
  stack.bus.requests.answer(echo, async (text) =>
    ++requests < 3 ? Promise.reject(new Error("away")) : text,
  );
  expect(await stack.bus.requests.insist(echo, "back", new AbortController().signal)).toBe("back");
  expect(requests).toBe(3);
});

test("stops insisting on a handler that always throws, but not while its database is away", async () => {
  await using stack = await startTestBus();
  const away = Object.assign(new Error("starting up"), { code: "57P03" });
  let requests = 0;
  stack.bus.requests.answer(echo, () => Promise.reject(++requests <= 2 ? away : new Error("broken")));
  await expect(stack.bus.requests.insist(echo, "", new AbortController().signal)).rejects.toThrow(
    new RequestFailed("mishap.test.echo: broken"),
  );
  expect(requests).toBe(7);
});

test("a stopping service answers the request that is on its way", async () => {
  await using stack = await startTestBus();
  const service = stack.bus.requests.answer(echo, async (text) => text);
  const reply = stack.bus.requests.send(echo, "late", { timeoutMs: 5000 });
  // Lets the request be encoded and sent, but not come back from the server.
  await setImmediate();
  await nextTurn();
  await service.stop();
  expect(await reply).toBe("late");
});
