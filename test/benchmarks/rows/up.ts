import { setTimeout } from "node:timers/promises";
import { mishapJson, startMishapUp } from "../../support/cli.ts";
import { megabytes, seconds } from "../figures.ts";

const IDLE_MS = 5000;

export async function* measure({ folder }) {
  await mishapJson(folder, ["setup"]);
  for (const which of ["a new", "a used"]) {
    const start = performance.now();
    await using up = await startMishapUp(folder);
    const readyMs = performance.now() - start;
    await setTimeout(IDLE_MS);
    const memory = await megabytes(up.pid, "VmRSS");
    yield {
      target: `Ready in 5 s and idle in 700 MB, with ${which} data folder`,
      measured: `${seconds(readyMs)}; ${memory} MB`,
      met: readyMs <= 5000 && memory <= 700,
    };
  }
}
