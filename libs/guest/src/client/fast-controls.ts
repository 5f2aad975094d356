import { z } from "zod";
import type { GuestControls } from "./guest-controls.ts";
import { GuestError } from "./guest-errors.ts";
import { type GuestTransport, get, postJson } from "./guest-transport.ts";

const Announcement = z.object({ routes: z.array(z.string()) });
const routes = { python: "/mishap/python", settle: "/mishap/settle", relay: "/mishap/relay" };

/** Drives a guest through the routes that Mishap's own guest server adds. Undefined unless it announces them. */
export async function fastControls(transport: GuestTransport): Promise<GuestControls | undefined> {
  try {
    const announced = (await transport.sendWithRetries(get("/mishap"))).json(Announcement).routes;
    if (!Object.values(routes).every((route) => announced.includes(route))) return undefined;
  } catch (error) {
    if (error instanceof GuestError && error.status === 404) return undefined;
    throw error;
  }
  return {
    async run(program) {
      const reply = await transport.sendOnce({ ...postJson(routes.python, program), timeoutMs: 150_000 });
      return reply.json(z.object({ failure: z.string().nullable() })).failure;
    },
    settle: async () => void (await transport.sendWithRetries(postJson(routes.settle))),
    async relay(socket, line) {
      const reply = await transport.sendOnce({
        ...postJson(routes.relay, { socket, line }),
        timeoutMs: 150_000,
      });
      return reply.json(z.object({ answer: z.string().nullable() })).answer;
    },
  };
}
