// What it costs an episode to have each installed agent. Run it with: node test/benchmarks/install-programs.ts

import { installProgram } from "@mishap/agent-runner/agents/cli/programs/install-program";
import { ProgramCache, usualPlatform } from "@mishap/agent-runner/agents/cli/programs/program-cache";
import { Desktop } from "@mishap/guest/desktop";
import { CliName } from "@mishap/schemas/episodes/cli-agent";
import { startTestDesktops } from "../support/test-desktops.ts";
import { megabytes, percentile, seconds, timed } from "./figures.ts";
import { processorClock } from "./processor-time.ts";

const RUNS = 3;

const cache = new ProgramCache(process.env);
const fetching = { logger: console, patienceMs: 60_000 };
for (const name of CliName.options) await cache.get({ name }, usualPlatform, fetching);
const clock = processorClock();
await using desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });

async function measure(name) {
  await using lease = await desktops.lease({ headless: true });
  const desktop = await Desktop.connect(lease, new AbortController().signal);
  const before = clock().all;
  const install = await timed(async () => name && installProgram({ name }, desktop, cache, fetching));
  const processor = clock().all - before;
  await lease.snapshot();
  return { install, processor, reading: await timed(() => lease.changes()) };
}

console.log("| Program | To install | Processor time | To read a step's evidence | This process's peak |");
console.log("|---|---|---|---|---|");
for (const name of [undefined, ...CliName.options]) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure(name));
  const medians = ["install", "processor", "reading"].map((figure) =>
    seconds(
      percentile(
        runs.map((run) => run[figure]),
        0.5,
      ),
    ),
  );
  console.log(`| ${name ?? "None"} | ${medians.join(" | ")} | ${await megabytes(process.pid, "VmHWM")} MB |`);
}
