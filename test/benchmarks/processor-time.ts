import { readdirSync, readFileSync } from "node:fs";
import { NamespaceProcess } from "@mishap/vm-pool/sandbox/namespace-process";
import { sum } from "./figures.ts";

const MS_PER_TICK = 10;

/** Gives a clock of the processor milliseconds used by this process (`own`), and with all below it (`all`). */
export function processorClock() {
  let ofKilled = 0;
  const { kill } = NamespaceProcess.prototype;
  // The kernel adds an ended process's time to its parent's, but not that of a namespace which is killed.
  NamespaceProcess.prototype.kill = function () {
    ofKilled += sum(childrenOf(this.pid).map(treeMs));
    return kill.call(this);
  };
  return () => ({ all: ofKilled + treeMs(process.pid), own: sum(Object.values(process.cpuUsage())) / 1000 });
}

function treeMs(pid: number) {
  const stat = read(`${pid}/stat`);
  if (!stat) return 0;
  const [user, system, ...ofEnded] = stat.split(") ").at(-1).split(" ").slice(11, 15).map(Number);
  // Ticks round a short process down to nothing, and the scheduler's count lacks the threads that have ended.
  const exact = sum(threadsOf(pid).map((thread) => Number(read(`${thread}/schedstat`).split(" ")[0]) / 1e6));
  const own = Math.max(exact, (user + system) * MS_PER_TICK);
  return own + sum(ofEnded) * MS_PER_TICK + sum(childrenOf(pid).map(treeMs));
}

const childrenOf = (pid: number) =>
  threadsOf(pid).flatMap((thread) => (read(`${thread}/children`).match(/\d+/g) ?? []).map(Number));
const threadsOf = (pid: number) =>
  unlessEnded(() => readdirSync(`/proc/${pid}/task`).map((id) => `${pid}/task/${id}`), []);
const read = (path: string) => unlessEnded(() => readFileSync(`/proc/${path}`, "utf8"), "");

function unlessEnded(look, nothing) {
  try {
    return look();
  } catch {
    return nothing;
  }
}
