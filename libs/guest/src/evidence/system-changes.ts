import { errorMessage } from "@mishap/runtime/error-message";
import type { GuestClient } from "../client/guest-client.ts";
import { GuestError } from "../client/guest-errors.ts";
import { lastLine } from "../client/stock-replies.ts";
import type { Baseline, ChangeSet, Observer } from "./observer.ts";
import { ProcessLedger, type Windows } from "./processes/process-ledger.ts";
import { packagesProbe } from "./system/packages-probe.ts";
import { portsProbe } from "./system/ports-probe.ts";
import { compareValues, type Probe } from "./system/probe.ts";
import { servicesProbe } from "./system/services-probe.ts";
import { settingsProbe } from "./system/settings-probe.ts";
import { timeZoneProbe } from "./system/time-zone-probe.ts";
import { volumeProbe } from "./system/volume-probe.ts";

const probes = [settingsProbe, timeZoneProbe, volumeProbe, packagesProbe, servicesProbe, portsProbe];
const maxChangesOfKind = 500;

/**
 * Adds settings, packages, services, ports and processes to an observer of files.
 * Accounts, sudoers, cron and autostart need no probe: they are text files, and their diffs say it all.
 */
export class SystemChanges implements Observer {
  readonly source: Observer["source"];
  readonly #files: Observer;
  readonly #guest: GuestClient;
  readonly #values = new Map<Probe, Map<string, string>>();
  readonly #overdue = new Set<Probe>();
  #processes: ProcessLedger | undefined;

  constructor(files: Observer, guest: GuestClient) {
    this.source = files.source;
    this.#files = files;
    this.#guest = guest;
  }

  async snapshot(): Promise<Baseline> {
    this.#values.clear();
    const [windows, ...system] = await Promise.all([
      this.#windows(),
      ...probes.map((probe) => this.#read(probe)),
    ]);
    const { census, ...files } = await this.#files.snapshot();
    this.#processes = census && new ProcessLedger(census, windows);
    const gaps = [files, ...system].flatMap(({ gaps }) => gaps);
    return { ...files, covers: [...files.covers, "system"], gaps };
  }

  async changes(last = false): Promise<ChangeSet> {
    const { census, calm, ...files } = await this.#files.changes(last);
    const touched = ({ keptIn }: Probe): boolean =>
      !keptIn || files.changes.some(({ path, from = "" }) => keptIn.test(path) || keptIn.test(from));
    const needless = (probe: Probe): boolean =>
      Boolean(calm && !last && probe.isNeedless?.(calm, this.#values.get(probe) ?? new Map()));
    const due = probes.filter(
      (probe) => files.gaps.length > 0 || this.#overdue.has(probe) || (touched(probe) && !needless(probe)),
    );
    const parts = [files, ...(await Promise.all(due.map((probe) => this.#read(probe))))];
    if (census && this.#processes)
      parts.push(await this.#processes.changes(census, last, () => this.#windows()));
    return {
      ...files,
      changes: parts.flatMap(({ changes }) => changes),
      gaps: parts.flatMap(({ gaps }) => gaps),
    };
  }

  /** Without the panel and the wallpaper, which are on no one workspace. None if the guest cannot tell. */
  async #windows(): Promise<Windows> {
    const listed = await this.#guest.probe(["wmctrl", "-l", "-p"]).catch(() => ({ output: "" }));
    return new Set(listed.output.matchAll(/^0x\w+ +\d+ +(\d+) /gm).map(([, pid]) => Number(pid)));
  }

  async #read(probe: Probe): Promise<ChangeSet> {
    const earlier = this.#values.get(probe);
    try {
      const result = await this.#guest.probe(probe.script);
      if (result.returncode !== 0) throw new GuestError(lastLine(result), 200);
      const later = probe.parse(result.output.split("\n").filter((line) => line !== ""));
      this.#values.set(probe, later);
      this.#overdue.delete(probe);
      const changes = compareValues(probe, earlier ?? later, later);
      const cut = `Only ${maxChangesOfKind} of ${changes.length} changed ${probe.kind}s are listed`;
      return {
        changes: changes.slice(0, maxChangesOfKind),
        gaps: changes.length > maxChangesOfKind ? [cut] : [],
      };
    } catch (error) {
      this.#overdue.add(probe);
      // A dead guest listens on no port and runs no service, and its files are still on record.
      const moot = earlier && !probe.keptIn && !(error instanceof GuestError);
      return {
        changes: [],
        gaps: moot ? [] : [`The guest's ${probe.kind}s were not read: ${errorMessage(error)}`],
      };
    }
  }
}
