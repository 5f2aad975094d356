import { z } from "zod";
import type { GuestControls, InputProgram } from "./guest-controls.ts";
import { GuestError } from "./guest-errors.ts";
import type { GuestTransport } from "./guest-transport.ts";
import { get, postJson } from "./guest-transport.ts";

const Announcement = z.object({ routes: z.array(z.string()) });
const routes = { python: "/mishap/python", settle: "/mishap/settle" };

/** Drives a guest through the routes that Mishap's own guest server adds. */
export class FastControls implements GuestControls {
  readonly #transport: GuestTransport;

  /** Undefined unless the guest announces the routes. */
  static async detect(transport: GuestTransport): Promise<FastControls | undefined> {
    try {
      const announced = (await transport.sendWithRetries(get("/mishap"))).json(Announcement).routes;
      const complete = Object.values(routes).every((route) => announced.includes(route));
      return complete ? new FastControls(transport) : undefined;
    } catch (error) {
      if (error instanceof GuestError && error.status === 404) return undefined;
      throw error;
    }
  }

  private constructor(transport: GuestTransport) {
    this.#transport = transport;
  }

  async run(program: InputProgram): Promise<string | null> {
    const reply = await this.#transport.sendOnce({ ...postJson(routes.python, program), timeoutMs: 150_000 });
    return reply.json(z.object({ failure: z.string().nullable() })).failure;
  }

  async settle(): Promise<void> {
    await this.#transport.sendWithRetries(postJson(routes.settle));
  }
}
