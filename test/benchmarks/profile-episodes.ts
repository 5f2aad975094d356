import { AsyncLocalStorage } from "node:async_hooks";
import { Bus } from "@mishap/bus/bus";
import { Requests } from "@mishap/bus/requests";
import { Desktop } from "@mishap/guest/desktop";
import { GuestShell } from "@mishap/guest/shell/guest-shell";
import { play } from "@mishap/schemas/subjects/agent-runner";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { sum } from "./figures.ts";

const phases = ["lease", "setup", "action", "settle", "screenshot", "evidence"];

/** Times the phases of each episode that this process plays from now on. Call it before the stack starts. */
export function profileEpisodes() {
  const profiles = [];
  const current = new AsyncLocalStorage();

  function observe(prototype, method: string, note) {
    const original = prototype[method];
    prototype[method] = async function (...args) {
      const profile = current.getStore();
      const start = performance.now();
      const result = await original.apply(this, args);
      if (profile) note(profile, start - profile.start, performance.now() - profile.start, args[0]);
      return result;
    };
  }

  const { work } = Bus.prototype;
  Bus.prototype.work = function (contract, slots, handler) {
    const profiled = (...args) => {
      const profile = {
        start: performance.now(),
        total: 0,
        ...Object.fromEntries(phases.map((phase) => [phase, 0])),
      };
      profiles.push(profile);
      return current.run(profile, handler, ...args);
    };
    return work.call(this, contract, slots, contract === play ? profiled : handler);
  };
  observe(Requests.prototype, "send", (profile, from, to, contract) => {
    if (contract === vmPool.lease) profile.lease = to;
    if (contract === vmPool.snapshot) profile.setup = from - profile.lease;
    if (contract !== vmPool.snapshot && contract !== vmPool.changes) return;
    add(profile, "evidence", from, to);
  });
  for (const [method, phase] of Object.entries({
    perform: "action",
    settle: "settle",
    screenshot: "screenshot",
  })) {
    observe(Desktop.prototype, method, (profile, from, to) => {
      if (profile.setup > 0) add(profile, phase, from, to);
    });
  }
  observe(GuestShell.prototype, "run", (profile, from, to) => add(profile, "action", from, to));
  return profiles;
}

/** Of two phases that overlap, the one that ends later gets only the time that it adds. */
function add(profile, phase: string, from: number, to: number) {
  profile[phase] += to - Math.max(from, profile.total);
  profile.total = to;
}

export function breakdown(profiles) {
  const mean = (phase: string) =>
    Math.round(sum(profiles.map((profile) => profile[phase])) / profiles.length);
  const other = mean("total") - sum(phases.map(mean));
  return `mean ms: ${phases.map((phase) => `${phase} ${mean(phase)}`).join(", ")}, other ${other}`;
}
