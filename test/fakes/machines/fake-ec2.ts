import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { freePort } from "../../support/free-port.ts";
import { element, startMoto } from "./start-moto.ts";

const statuses = { RequestLimitExceeded: 503, InternalError: 500, InsufficientInstanceCapacity: 500 };
const failure = (code) => ({
  status: statuses[code] ?? 400,
  body: `<Response><Errors><Error><Code>${code}</Code><Message>Injected</Message></Error></Errors></Response>`,
});
/** moto makes addresses up, and nothing may connect to those. */
const onLoopback = (xml) => xml.replaceAll(/>\d+(\.\d+\.\d+\.\d+)</g, ">127$1<");

/**
 * moto behind what it lacks: client tokens, small pages, guests that boot, and faults. `faults.next(request)`
 * may give an error code, "lost reply" (the request takes effect) or "never ready".
 */
export async function startFakeEc2(boot) {
  const moto = await startMoto();
  const guestPort = await freePort();
  const faults = { next: (_request) => undefined };
  const seen = { launches: [], touched: new Set(), mostAlive: 0, laterPages: 0, schedules: [] };
  const alive = new Map();
  const replies = new Map();
  /** Instances that are no longer alive here, but that moto may still list as running. */
  let ending = 0;

  async function forward(request) {
    const reply = await moto.send(request);
    return { status: reply.status, body: onLoopback(await reply.text()) };
  }

  async function launch(request, boots) {
    const reply = await forward(request);
    if (reply.status !== 200) return reply;
    seen.launches.push(request);
    alive.set(
      element(reply.body, "instanceId"),
      boots && boot(element(reply.body, "privateIpAddress"), guestPort),
    );
    seen.mostAlive = Math.max(seen.mostAlive, alive.size);
    return reply;
  }

  async function answer(request, fault) {
    const id = request["InstanceId.1"] ?? request["ResourceId.1"];
    if (id) seen.touched.add(id);
    if (request.NextToken) seen.laterPages++;
    if (request.Action === "RunInstances") {
      if (!replies.has(request.ClientToken))
        replies.set(request.ClientToken, launch(request, fault !== "never ready"));
      return replies.get(request.ClientToken);
    }
    if (request.Action !== "TerminateInstances")
      return forward({ ...request, ...(request.MaxResults && { MaxResults: "5" }) });
    const guest = alive.get(id);
    alive.delete(id);
    ending++;
    try {
      await (await guest)?.[Symbol.asyncDispose]?.();
      return await forward(request);
    } finally {
      ending--;
    }
  }

  async function serve(incoming, outgoing) {
    const body = await text(incoming);
    if (incoming.url.startsWith("/schedules/")) {
      seen.schedules.push({
        method: incoming.method,
        path: incoming.url.split("?")[0],
        ...JSON.parse(body || "{}"),
      });
      return outgoing.end("{}");
    }
    const request = Object.fromEntries(new URLSearchParams(body));
    const fault = faults.next(request);
    const reply = /^[A-Z]/.test(fault ?? "") ? failure(fault) : await answer(request, fault);
    if (fault === "lost reply") outgoing.destroy();
    else outgoing.writeHead(reply.status, { "content-type": "text/xml" }).end(reply.body);
  }

  const server = createServer((incoming, outgoing) =>
    serve(incoming, outgoing).catch(() => outgoing.destroy()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    moto,
    faults,
    seen,
    alive,
    running: () => alive.size + ending,
    env: {
      AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
      AWS_ACCESS_KEY_ID: "test",
      AWS_SECRET_ACCESS_KEY: "test",
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_REGION: "us-east-1",
      AWS_SUBNET_ID: moto.subnet,
      AWS_SECURITY_GROUP_ID: moto.group,
      MISHAP_EC2_IMAGE: moto.image,
      MISHAP_VM_GUEST_PORT: String(guestPort),
    },
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      server.close();
      await moto[Symbol.asyncDispose]();
      for (const guest of alive.values()) await (await guest)?.[Symbol.asyncDispose]?.();
    },
  };
}
