import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { GuestClient } from "../src/client/guest-client.ts";
import { GuestError, GuestUnreachable } from "../src/client/guest-errors.ts";
import { GuestTransport, get } from "../src/client/guest-transport.ts";

async function faultyGuest(answer: (response: ServerResponse, count: number) => void) {
  const seen = { count: 0 };
  const server = createServer((_, response) => answer(response, ++seen.count));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token: null };
  const stop = new AbortController();
  return { seen, stop, address, guest: new GuestClient(address, stop.signal) };
}

test("a read is tried again after a lost connection and a server error", async () => {
  const { guest } = await faultyGuest((response, count) =>
    count === 1 ? response.destroy() : response.writeHead(count === 2 ? 500 : 200).end("[3, 4]"),
  );
  expect(await guest.cursorPosition()).toEqual({ x: 3, y: 4 });
});

test.each([
  ["a lost connection", (response: ServerResponse) => response.destroy(), GuestUnreachable],
  ["a proxy's 502", (response: ServerResponse) => response.writeHead(502).end(), GuestUnreachable],
  ["a server error", (response: ServerResponse) => response.writeHead(500).end(), GuestError],
])("a command is not sent again after %s", async (_, answer, error) => {
  const { guest, seen } = await faultyGuest(answer);
  await expect(guest.execute("true")).rejects.toThrow(error);
  expect(seen.count).toBe(1);
});

test("a 404 is not retried, and its reason is passed on", async () => {
  const { guest, seen } = await faultyGuest((response) =>
    response.writeHead(404).end('{"error": "no desk"}'),
  );
  await expect(guest.desktopPath()).rejects.toThrow("The guest answered /desktop_path with 404: no desk");
  expect(seen.count).toBe(1);
});

test("an answer that is too large or of the wrong kind is refused", async () => {
  const { guest } = await faultyGuest((response) => response.end("x".repeat(100)));
  await expect(guest.readFile("a", { maxBytes: 99 })).rejects.toThrow("exceeds 99 bytes");
  await expect(guest.screenshot()).rejects.toThrow("not a PNG");
  await expect(guest.execute("true")).rejects.toThrow(GuestError);
});

test("an answer that stalls half way times out", async () => {
  const { address, stop } = await faultyGuest((response) => response.write("half"));
  const sent = new GuestTransport(address, stop.signal).sendOnce({ ...get("/platform"), timeoutMs: 50 });
  await expect(sent).rejects.toEqual(
    new GuestUnreachable("The guest did not answer /platform: timed out after 0.05 s"),
  );
});

test("cancelling is not mistaken for a lost guest", async () => {
  const reason = new Error("cancelled");
  const { guest, stop } = await faultyGuest(() => stop.abort(reason));
  await expect(guest.platform()).rejects.toBe(reason);
});
