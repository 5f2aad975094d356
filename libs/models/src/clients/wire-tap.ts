import { AsyncLocalStorage } from "node:async_hooks";
import { ReadableStream } from "node:stream/web";

/** One HTTP request to a model, as the SDK made it. It is filled in as the answer arrives. */
export interface Wire {
  sent?: { headers: Headers; body: string };
  received?: { status: number; chunks: Uint8Array[] };
}

const wires = new AsyncLocalStorage<Wire>();
const tappedFetches = new WeakMap<typeof fetch, typeof fetch>();

/** Notes in `wire` the request that `send` makes through a tapped fetch. */
export function onWire<Reply>(wire: Wire, send: () => Promise<Reply>): Promise<Reply> {
  return wires.run(wire, send);
}

/** Within `onWire`, the headers of the request that was made. */
export function sentHeaders(): Headers | undefined {
  return wires.getStore()?.sent?.headers;
}

/** The same fetch always gives the same function, by which clients are kept. */
export function tapped(plain: typeof fetch): typeof fetch {
  const known = tappedFetches.get(plain) ?? tap(plain);
  tappedFetches.set(plain, known);
  return known;
}

function tap(plain: typeof fetch): typeof fetch {
  return async (url, init) => {
    const wire = wires.getStore();
    if (!wire || typeof init?.body !== "string") return plain(url, init);
    wire.sent = { headers: new Headers(init.headers), body: init.body };
    const response = await plain(url, init);
    const { status, headers, body } = response;
    wire.received = { status, chunks: [] };
    // No Response can be made with a higher status.
    if (!body || status > 599) return response;
    const copied = ReadableStream.from(copying(body, wire.received.chunks));
    // Without the status's text, which a server may write in letters that a Response refuses.
    return new Response(copied as BodyInit, { status, headers });
  };
}

async function* copying(body: AsyncIterable<Uint8Array>, chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  for await (const chunk of body) {
    chunks.push(chunk);
    yield chunk;
  }
}
