import { seconds } from "../figures.ts";
import { finishJob } from "../finish-job.ts";
import { refinementServices, startSimulation } from "../simulation/simulation.ts";

export async function* measure({ size }) {
  const [seeds, iterations] = size === "quick" ? [2, 2] : [4, 4];
  await using simulation = await startSimulation({ services: refinementServices, latencyMs: 1000 });
  for (const which of ["the first job after a start", "the next job"]) {
    const { wallMs, longestMs } = await refine(simulation, seeds, iterations);
    yield {
      target: `Wall time at most 1.10 times the longest chain, in ${which}`,
      measured: `${(wallMs / longestMs).toFixed(3)}: ${seconds(wallMs)} over ${seconds(longestMs)}`,
      met: wallMs <= 1.1 * longestMs,
    };
  }
}

async function refine(simulation, seeds: number, iterations: number) {
  const { api, models } = simulation;
  const job = await finishJob(api, await simulation.submitRefinement(seeds, iterations), seeds * iterations);

  const listed = await api.list(`/v1/jobs/${job.id}/episodes`);
  const episodes = await Promise.all(listed.map(({ id }) => api.get(`/v1/episodes/${id}`)));
  const spans = episodes.map(({ instruction, steps }) => ({
    seed: instruction.match(/seed-\d+/)[0],
    from: Date.parse(steps[0].startedAt),
    to: Date.parse(steps.at(-1).endedAt),
  }));
  const chains = Map.groupBy([...spans, ...models.calls.splice(0)], ({ seed }) => seed);
  const shared = chains.get(undefined) ?? [];
  const longestMs = Math.max(...[...chains.values()].map((chain) => busyMs([...shared, ...chain])));
  return { wallMs: job.wallMs, longestMs };
}

/** Spans that overlap count once. */
function busyMs(spans) {
  let total = 0;
  let reached = 0;
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return total;
}
