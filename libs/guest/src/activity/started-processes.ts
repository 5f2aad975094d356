import { z } from "zod";
import type { GuestClient } from "../client/guest-client.ts";
import { GuestError } from "../client/guest-errors.ts";
import { bundlePython, python, sudo } from "../client/guest-programs.ts";
import { lastLine } from "../client/stock-replies.ts";

const survey = bundlePython(new URL("process_survey", import.meta.url), ["processes", "terminals", "survey"]);

const StartedProcess = z.object({
  id: z.int(),
  command: z.string().transform((text) => text.toWellFormed()),
  state: z.enum(["working", "sleeping", "waiting"]).describe("A sleep is for a set time"),
  onBus: z.boolean().describe("Connected to D-Bus, as the desktop's own helpers are"),
  graphical: z.boolean(),
  private: z.boolean().describe("Another user's, so that what it waits for is unknown"),
});
export type StartedProcess = z.infer<typeof StartedProcess>;

/** The processes that a guest has started since some moment, over OSWorld's protocol alone. */
export class StartedProcesses {
  readonly #guest: GuestClient;
  readonly #uptime: string;

  static async fromNow(guest: GuestClient): Promise<StartedProcesses> {
    return new StartedProcesses(guest, (await guest.probe(["cat", "/proc/uptime"])).output);
  }

  private constructor(guest: GuestClient, uptime: string) {
    this.#guest = guest;
    this.#uptime = uptime;
  }

  /**
   * Leaves out applications that have a window, services, and whatever waits for keys, connections or its children.
   * Throws `GuestError` if the guest cannot tell.
   */
  unfinished(): Promise<StartedProcess[]> {
    return this.#ask([...python, `${survey}\nreport_unfinished(sys.argv[1])`, this.#uptime], StartedProcess);
  }

  /** The ids of the processes that wait for keys or connections. Throws `GuestError` if sudo is refused. */
  idleAsRootSees(password: string): Promise<number[]> {
    return this.#ask([...sudo, password, ...python, `${survey}\nreport_awaiting_someone()`], z.int());
  }

  async #ask<Line>(command: string[], schema: z.ZodType<Line>): Promise<Line[]> {
    const result = await this.#guest.probe(command);
    if (result.returncode !== 0) throw new GuestError(lastLine(result), 200);
    try {
      return (result.output.match(/.+/g) ?? []).map((line) => schema.parse(JSON.parse(line)));
    } catch {
      throw new GuestError("The guest's list of its processes is unusable", 200);
    }
  }
}
