import { sleep } from "@mishap/runtime/sleep";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import { endsInHover, inputEvents } from "./actions/input-events.ts";
import { eventPrograms, pyautoguiProgram } from "./actions/input-programs.ts";
import { fastControls } from "./client/fast-controls.ts";
import { GuestClient } from "./client/guest-client.ts";
import type { GuestControls, InputProgram } from "./client/guest-controls.ts";
import { ActionFailed } from "./client/guest-errors.ts";
import { GuestTransport } from "./client/guest-transport.ts";
import { stockControls } from "./client/stock-controls.ts";
import { DEFAULT_COMMAND_SECONDS, GuestShell } from "./shell/guest-shell.ts";

const defaultWaitSeconds = 1;
/** Submenus and tooltips open on a timer, during which the desktop looks idle. */
const hoverMs = 600;

/** A leased desktop, as an agent meets it: something to act on and to look at. */
export class Desktop {
  readonly guest: GuestClient;
  readonly shell: GuestShell;
  readonly screen: Lease["screen"];
  readonly password: string;
  /** Nobody looks at its screen, and it may have none. */
  readonly headless: boolean;
  readonly #controls: GuestControls;
  readonly #signal: AbortSignal;
  #hovering = false;

  static async connect(
    lease: Lease,
    signal: AbortSignal,
    commandSeconds = DEFAULT_COMMAND_SECONDS,
  ): Promise<Desktop> {
    const guest = new GuestClient(lease, signal);
    const fast = await fastControls(new GuestTransport(lease, signal));
    const controls = { ...stockControls(guest, signal, lease.headless), ...fast };
    return new Desktop(lease, guest, controls, signal, commandSeconds);
  }

  private constructor(
    lease: Lease,
    guest: GuestClient,
    controls: GuestControls,
    signal: AbortSignal,
    commandSeconds: number,
  ) {
    this.guest = guest;
    this.shell = new GuestShell(guest, controls, lease.password, commandSeconds);
    this.screen = lease.screen;
    this.password = lease.password;
    this.headless = lease.headless ?? false;
    this.#controls = controls;
    this.#signal = signal;
  }

  /** Throws `ActionFailed` if the action itself is at fault. Does not wait for its effects: see `settle`. */
  async perform(action: Action): Promise<void> {
    this.#hovering = endsInHover(action);
    switch (action.type) {
      case "done":
      case "fail":
      case "screenshot":
        return;
      case "shell":
        return void (await this.shell.run(action.command));
      case "tool":
      case "ask":
        throw new ActionFailed(`A desktop cannot perform the action ${action.type}`);
      case "wait":
        return sleep((action.seconds ?? defaultWaitSeconds) * 1000, this.#signal);
    }
    this.#requireScreen();
    if (action.type === "pyautogui") return this.#run(pyautoguiProgram(action.code));
    if (action.type === "key" && action.holdSeconds) return this.#hold(action.keys, action.holdSeconds);
    for (const program of eventPrograms(inputEvents(action, this.screen))) await this.#run(program);
  }

  /** Waits, for some seconds at most, until the desktop has finished reacting. */
  async settle(): Promise<void> {
    if (this.#hovering) await sleep(hoverMs, this.#signal);
    this.#hovering = false;
    await this.#controls.settle();
  }

  /** Sends a line, once, to an abstract socket in the guest. Resolves to the answer, or to null if nobody listens. */
  sendLine(socket: string, line: string): Promise<string | null> {
    return this.#controls.relay(socket, line);
  }

  /** A PNG that shows the pointer. */
  async screenshot(): Promise<Buffer> {
    this.#requireScreen();
    return this.guest.screenshot();
  }

  async cursorPosition(): Promise<{ x: number; y: number }> {
    this.#requireScreen();
    return this.guest.cursorPosition();
  }

  #requireScreen(): void {
    if (this.headless)
      throw new ActionFailed("This episode has no screen, keyboard or pointer. Use the shell");
  }

  /** Timed here, since a hold may outlast what the guest allows a command. */
  async #hold(keys: string[], seconds: number): Promise<void> {
    await this.perform({ type: "key_down", keys });
    await sleep(seconds * 1000, this.#signal);
    await this.perform({ type: "key_up", keys });
  }

  async #run(program: InputProgram): Promise<void> {
    const failure = await this.#controls.run(program);
    if (failure !== null) throw new ActionFailed(failure.slice(0, 1000));
  }
}
