import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import sharp from "sharp";

const screen = { width: 64, height: 36 };
const evidence = { status: "complete", source: "host", reason: null };
const replies = {
  "/mishap": JSON.stringify({ routes: ["/mishap/python", "/mishap/settle", "/mishap/relay"] }),
  "/mishap/settle": "{}",
  "/screenshot": await sharp({ create: { ...screen, channels: 3, background: "grey" } })
    .png()
    .toBuffer(),
  "/execute": JSON.stringify({ output: "", error: "", returncode: 0 }),
};

/** Stands in for vm-pool, with any number of desktops that are ready at once and on which nothing happens. */
export async function startSimulatedDesktops({ requests }) {
  const guest = createServer(({ url }, response) => {
    response.writeHead(url in replies ? 200 : 404);
    response.end(replies[url]);
  });
  await once(guest.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

  const replica = "simulated";
  const lease = {
    replica,
    provider: "sandbox",
    url: `http://127.0.0.1:${guest.address().port}`,
    token: null,
    password: "password",
    screen,
    system: "A simulated desktop",
    network: false,
    apps: null,
    ttlMs: 30_000,
  };
  const answers = [
    requests.answer(offer, async () => ({ status: "available", offer: lease })),
    requests.answer(vmPool.lease, async () => ({ status: "granted", lease: { ...lease, id: randomUUID() } })),
    requests.answer(vmPool.renew, async () => ({ status: "alive" }), { replica }),
    requests.answer(vmPool.snapshot, async () => ({ evidence }), { replica }),
    requests.answer(vmPool.changes, async () => ({ evidence, changes: [] }), { replica }),
    requests.answer(vmPool.release, async () => ({}), { replica }),
  ];
  return {
    async [Symbol.asyncDispose]() {
      await Promise.all(answers.map((answer) => answer.stop()));
      guest.close().closeAllConnections();
    },
  };
}
