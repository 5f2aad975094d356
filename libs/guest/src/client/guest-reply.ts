import { z } from "zod";
import { GuestError } from "./guest-errors.ts";

const Complaint = z.union([
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ error: z.string() }).transform(({ error }) => error),
]);

/** A guest's answer. The agent controls the guest, so nothing in it is taken on trust. */
export class GuestReply {
  readonly status: number;
  readonly body: Buffer;
  readonly #route: string;

  constructor(route: string, status: number, body: Buffer) {
    this.#route = route;
    this.status = status;
    this.body = body;
  }

  json<T>(schema: z.ZodType<T>): T {
    const result = schema.safeParse(this.#parsedBody());
    if (!result.success) throw this.unusable(z.prettifyError(result.error).slice(0, 500));
    return result.data;
  }

  /** The gist of an error, which may come as JSON, text or HTML. */
  complaint(): string {
    const text = Complaint.safeParse(this.#parsedBody()).data ?? this.body.toString();
    return text.slice(0, 500).replace(/\s+/g, " ").trim();
  }

  unusable(reason: string): GuestError {
    return new GuestError(`The guest's answer to ${this.#route} is unusable: ${reason}`, this.status);
  }

  #parsedBody(): unknown {
    try {
      return JSON.parse(this.body.toString());
    } catch {
      return undefined;
    }
  }
}
