import { z } from "zod";
import type { GuestControls } from "./guest-controls.ts";
import { GuestError } from "./guest-errors.ts";
import { type GuestTransport, get, postJson } from "./guest-transport.ts";

const Announcement = z.object({ routes: z.array(z.string()) });
const routes = { python: "/mishap/python", settle: "/mishap/settle", relay: "/mishap/relay" };

/** Drives a guest through those routes of Mishap's own guest server that it announces. An older image has fewer. */
export async function fastControls(transport: GuestTransport): Promise<Partial<GuestControls>> {
  const announced = await announcedRoutes(transport);
  const { run, settle, relay } = controlsOver(transport);
  return {
    ...(announced.includes(routes.python) && { run }),
    ...(announced.includes(routes.settle) && { settle }),
    ...(announced.includes(routes.relay) && { relay }),
  };
}

async function announcedRoutes(transport: GuestTransport): Promise<string[]> {
  try {
    return (await transport.sendWithRetries(get("/mishap"))).json(Announcement).routes;
  } catch (error) {
    if (error instanceof GuestError && error.status === 404) return [];
    throw error;
  }
}

function controlsOver(transport: GuestTransport): GuestControls {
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
