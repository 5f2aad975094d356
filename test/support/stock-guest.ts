import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { json } from "node:stream/consumers";
import { type Command, GuestClient } from "@mishap/guest/client/guest-client";
import { python } from "@mishap/guest/client/guest-programs";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";

const stockRoutes = new Set([
  "GET /screenshot",
  "GET /accessibility",
  "GET /terminal",
  "GET /platform",
  "GET /cursor_position",
  "POST /execute",
  "POST /setup/execute",
  "POST /setup/launch",
  "POST /setup/upload",
  "POST /setup/open_file",
  "POST /setup/activate_window",
  "POST /setup/close_window",
  "POST /setup/change_wallpaper",
  "POST /file",
  "POST /list_directory",
  "POST /screen_size",
  "POST /window_size",
  "POST /wallpaper",
  "POST /desktop_path",
]);

const stockExecute = await readFile(new URL("stock-execute.py", import.meta.url), "utf8");

type Answer = [status: number, body: Buffer | string];

/** What OSWorld's server does and Mishap's does not, as its source has it. */
function quirks(guest: GuestClient): Record<string, (incoming: IncomingMessage) => Promise<Answer>> {
  async function execute(incoming: IncomingMessage): Promise<Answer> {
    const { command, shell = false } = (await json(incoming)) as { command: Command; shell?: boolean };
    const [script, words] = typeof command === "string" ? [command, []] : [null, command];
    const { output } = await guest.execute([
      ...python,
      stockExecute,
      JSON.stringify(script),
      `${shell}`,
      ...words,
    ]);
    return [JSON.parse(output).status === "success" ? 200 : 500, output];
  }
  async function screenshot(): Promise<Answer> {
    const png = await guest.screenshot();
    await guest.upload("~/server/screenshots/screenshot.png", png);
    await guest.upload(`~/.screenshot${Date.now()}.png`, png.subarray(0, 100));
    return [200, png];
  }
  return { "/execute": execute, "/setup/execute": execute, "/screenshot": screenshot };
}

/** Makes a sandbox desktop look like a stock OSWorld guest: no token, none of the faster routes, and its quirks. */
export async function startStockGuest(lease: Lease) {
  const quirky = quirks(new GuestClient(lease, new AbortController().signal));
  const server = createServer((incoming, outgoing) => {
    if (!stockRoutes.has(`${incoming.method} ${incoming.url}`)) {
      outgoing.writeHead(404, { "content-type": "text/html" }).end("<h1>Not Found</h1>");
      return;
    }
    const quirk = quirky[String(incoming.url)];
    if (quirk) {
      quirk(incoming).then(
        ([status, body]) => outgoing.writeHead(status).end(body),
        () => outgoing.destroy(),
      );
      return;
    }
    const headers = { ...incoming.headers, authorization: `Bearer ${lease.token}` };
    const forwarded = request(lease.url + incoming.url, { method: incoming.method, headers }, (reply) => {
      // The client may have hung up meanwhile, and `pipeline` throws on a closed stream.
      if (outgoing.destroyed) return void reply.destroy();
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {});
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    lease: { ...lease, url, token: null } satisfies Lease,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
