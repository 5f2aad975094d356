import { randomUUID } from "node:crypto";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { Outage } from "@mishap/schemas/common/call-errors";
import { Agent, request } from "undici";
import { GuestError, GuestUnreachable } from "./guest-errors.ts";
import { GuestReply } from "./guest-reply.ts";

export interface GuestAddress {
  url: string;
  token: string | null;
  /** A Unix socket to connect to, in place of the URL's host. */
  socketPath?: string;
}

export interface GuestRequest {
  method: "GET" | "POST";
  route: string;
  body?: { type: string; content: string | Uint8Array };
  timeoutMs?: number;
  maxBytes?: number;
}

const defaultTimeoutMs = 30_000;
const defaultMaxBytes = 64 * 2 ** 20;
/** Few, because a guest that stays silent may have been wrecked, which is a result. */
const retries = { tries: 3, pace: { firstMs: 700, longestMs: 1500 } };
/** What a proxy in front of the guest answers when the guest does not. */
const gatewayStatuses = [502, 503, 504];

/** Carries requests to a guest, bounded in time and size. */
export class GuestTransport {
  readonly #address: GuestAddress;
  readonly #signal: AbortSignal;
  readonly #dispatcher: Agent;

  constructor(address: GuestAddress, signal: AbortSignal) {
    this.#address = address;
    this.#signal = signal;
    // No keep-alive: if a reused connection closes under an action, nobody can tell whether the action ran.
    const connect = { socketPath: address.socketPath };
    this.#dispatcher = new Agent({ pipelining: 0, headersTimeout: 0, bodyTimeout: 0, connect });
  }

  /** For requests that are harmless to repeat. */
  sendWithRetries(call: GuestRequest): Promise<GuestReply> {
    const attempt = (): Promise<GuestReply> =>
      this.sendOnce(call).catch((cause) => {
        throw mayPass(cause) ? new Outage(cause.message, { cause }) : cause;
      });
    return waitOut(attempt, { ...retries, signal: this.#signal, giveUp: (last) => last.cause as Error });
  }

  async sendOnce(call: GuestRequest): Promise<GuestReply> {
    const timeoutMs = Math.ceil(call.timeoutMs ?? defaultTimeoutMs);
    using timeout = awakeTimeout(timeoutMs);
    const reply = await this.#exchange(call, AbortSignal.any([this.#signal, timeout.signal])).catch(
      (error) => {
        this.#signal.throwIfAborted();
        if (error instanceof GuestError) throw error;
        const reason = timeout.signal.aborted ? `timed out after ${timeoutMs / 1000} s` : errorMessage(error);
        throw new GuestUnreachable(`The guest did not answer ${call.route}: ${reason}`);
      },
    );
    if (reply.status === 200) return reply;
    if (gatewayStatuses.includes(reply.status)) {
      throw new GuestUnreachable(`The guest did not answer ${call.route}: ${reply.complaint()}`);
    }
    throw new GuestError(
      `The guest answered ${call.route} with ${reply.status}: ${reply.complaint()}`,
      reply.status,
    );
  }

  async #exchange(call: GuestRequest, signal: AbortSignal): Promise<GuestReply> {
    const { url, token } = this.#address;
    const response = await request(url.replace(/\/$/, "") + call.route, {
      method: call.method,
      headers: { authorization: token ? `Bearer ${token}` : undefined, "content-type": call.body?.type },
      body: call.body?.content,
      dispatcher: this.#dispatcher,
      signal,
    });
    const maxBytes = call.maxBytes ?? defaultMaxBytes;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > maxBytes) {
        throw new GuestError(
          `The guest's answer to ${call.route} exceeds ${maxBytes} bytes`,
          response.statusCode,
        );
      }
      chunks.push(chunk);
    }
    return new GuestReply(call.route, response.statusCode, Buffer.concat(chunks));
  }
}

function mayPass(error: unknown): boolean {
  return error instanceof GuestUnreachable || (error instanceof GuestError && error.status >= 500);
}

export function get(route: string): GuestRequest {
  return { method: "GET", route };
}

export function postJson(route: string, value: object = {}): GuestRequest {
  return { method: "POST", route, body: { type: "application/json", content: JSON.stringify(value) } };
}

export function postForm(route: string, fields: Record<string, string>): GuestRequest {
  const content = new URLSearchParams(fields).toString();
  return { method: "POST", route, body: { type: "application/x-www-form-urlencoded", content } };
}

/** Written out here, since Node does not free a `Blob` that has been sent, and a program is hundreds of megabytes. */
export function postFile(route: string, path: string, file: Uint8Array): GuestRequest {
  const boundary = randomUUID();
  const part = (field: string): string => `--${boundary}\r\nContent-Disposition: form-data; ${field}\r\n\r\n`;
  const head = `${part('name="file_path"')}${path}\r\n${part('name="file_data"; filename="upload"')}`;
  const content = Buffer.concat([Buffer.from(head), file, Buffer.from(`\r\n--${boundary}--\r\n`)]);
  return { method: "POST", route, body: { type: `multipart/form-data; boundary=${boundary}`, content } };
}
