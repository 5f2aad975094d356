import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { type Repetition, repeat } from "@mishap/runtime/repeat";
import type { DesktopKind } from "../desktop-kind.ts";
import { NoRoom } from "../provider.ts";
import { keepClaim } from "./keep-claim.ts";
import { LaunchBackoff } from "./launch-backoff.ts";
import { type Launch, type Launcher, LaunchRefused, sweep } from "./launcher.ts";
import type { Machine, MachineSource } from "./machine.ts";
import type { Place, Places } from "./places.ts";
import type { VmSettings } from "./read-vm-settings.ts";
import { shareRuns } from "./share-runs.ts";

const longestSweepPauseMs = 60_000;

/**
 * Machines that are made for one desktop each. The cap holds through any crash, since a machine's place
 * always outlasts its expiry, and expired machines are ended between taking a place and launching.
 */
export class LaunchedMachines implements MachineSource {
  readonly cap: number;
  readonly #launcher: Launcher;
  readonly #places: Places;
  readonly #termMs: number;
  readonly #logger: Logger;
  readonly #backoff: LaunchBackoff;
  /** Resolves to the number of machines that are left. */
  readonly #sweep = shareRuns(() => this.#reap());
  readonly #firstSweep: Promise<unknown>;
  readonly #reaper: Repetition;

  constructor(
    launcher: Launcher,
    places: Places,
    { termMs, patienceMs }: Pick<VmSettings, "termMs" | "patienceMs">,
    logger: Logger,
  ) {
    this.cap = launcher.cap;
    this.#launcher = launcher;
    this.#places = places;
    this.#termMs = termMs;
    this.#logger = logger;
    this.#backoff = new LaunchBackoff((error) => (launcher.mayPass(error) ? patienceMs : 0), logger);
    const complain = this.#warn("expired desktops were not reaped");
    this.#firstSweep = this.#sweep().catch(complain);
    const pauseMs = Math.min(termMs / 2, longestSweepPauseMs);
    this.#reaper = repeat(pauseMs, async () => void (await this.#sweep()), complain);
  }

  async acquire(signal: AbortSignal, limit: number, kind?: DesktopKind): Promise<Machine> {
    this.#backoff.throwIfWaiting();
    const now = Date.now();
    const place = await this.#places.take({ limit, ttlMs: this.#termMs });
    const { lifetimeMs } = this.#launcher;
    const shutdownAt = lifetimeMs === undefined ? undefined : new Date(now + lifetimeMs);
    const launch = { token: place.id, expiresAt: new Date(now + this.#termMs), shutdownAt, kind };
    const id = await this.#launch(launch, place, signal);

    let { expiresAt } = launch;
    const renew = async (): Promise<boolean> => {
      const next = new Date(Date.now() + this.#termMs);
      // Any reaper may be ending an expired machine, and that must not look like the agent's doing.
      if (expiresAt.getTime() <= Date.now() || !(await place.renew())) return false;
      await this.#launcher.extend(id, next);
      expiresAt = next;
      return true;
    };
    const claim = keepClaim({ termMs: this.#termMs, since: now, renew }, this.#logger);
    const destroy = async (): Promise<void> => {
      await claim.stop();
      await this.#launcher.terminate(id);
      await place.free();
    };
    const assign = (jobId: string): void =>
      void this.#launcher.assign?.(id, jobId).catch(this.#warn("a desktop was not labelled with its job"));
    try {
      const address = await this.#launcher.bringUp(id, launch, AbortSignal.any([signal, claim.lost]));
      return {
        id,
        address,
        image: this.#launcher.image,
        shutdownAt,
        withdrawn: claim.lost,
        confirm: claim.settled,
        assign,
        destroy,
      };
    } catch (error) {
      await destroy().catch(this.#warn("a desktop was left to the reaper"));
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#firstSweep, this.#reaper.stop()]);
    this.#launcher[Symbol.dispose]();
  }

  async #launch(launch: Launch, place: Place, signal: AbortSignal): Promise<string> {
    let sent = false;
    try {
      const alive = await this.#sweep();
      if (alive > 0) this.#backoff.noteLife();
      // Places are lost with the coordinator's database, but their machines are not.
      if (alive >= this.cap) {
        this.#backoff.slowDown();
        throw new NoRoom();
      }
      signal.throwIfAborted();
      sent = true;
      const id = await this.#launcher.launch(launch);
      this.#backoff.noteSuccess();
      return id;
    } catch (error) {
      if (!sent || error instanceof LaunchRefused) await place.free();
      else await this.#undo(place).catch(this.#warn("a launch was left to the reaper"));
      throw error instanceof NoRoom || signal.aborted ? error : this.#backoff.noteFailure(error);
    }
  }

  /** A machine that is not listed yet may still appear, so its place is then left to lapse. */
  async #undo(place: Place): Promise<void> {
    const made = await this.#launcher.list(place.id);
    for (const { id } of made) await this.#launcher.terminate(id);
    if (made.length > 0) await place.free();
  }

  async #reap(): Promise<number> {
    const { desktops, reaped } = await sweep(this.#launcher);
    for (const { id } of reaped) this.#logger.warn({ desktop: id }, "an expired desktop was reaped");
    return desktops.length;
  }

  #warn(message: string): (error: unknown) => void {
    return (error) => this.#logger.warn({ reason: errorMessage(error) }, message);
  }
}
