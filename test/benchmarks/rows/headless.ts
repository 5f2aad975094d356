import { seconds } from "../figures.ts";
import { processorClock } from "../processor-time.ts";
import { startRealStack } from "../real-stack.ts";

export async function* measure({ size, folder }) {
  const count = size === "quick" ? 4 : 20;
  const clock = processorClock();
  await using stack = await startRealStack(folder);
  async function cost(style, screen: boolean) {
    const tasks = [{ id: "notes", instruction: style, mishap: { screen } }];
    // This leaves a spare of the right kind, as the measured job will, and warms Node up.
    await stack.play(style, size === "quick" ? 1 : 3, { tasks });
    const before = clock();
    const { job, episodes } = await stack.play(style, count, { tasks });
    const after = clock();
    if (episodes.some(({ initialScreenshot }) => Boolean(initialScreenshot) !== screen))
      throw new Error("An episode was played on the wrong kind of desktop");
    const [all, own] = ["all", "own"].map((part) => (after[part] - before[part]) / count);
    return { all, own, perMinute: (count * 60_000) / job.wallMs };
  }
  const [typed, withScreen] = [await cost("typed", true), await cost("shell", true)];
  const without = await cost("shell", false);
  yield {
    target: "At least 100 shell episodes a minute",
    measured: `${without.perMinute.toFixed(1)} over ${count} episodes, and ${withScreen.perMinute.toFixed(1)} with a screen`,
    met: without.perMinute >= 100,
  };
  const describe = ({ all, own }) => `${seconds(all)} (Mishap's own process ${seconds(own)})`;
  for (const [name, other] of [
    ["typing the commands into a terminal", typed],
    ["the same episode with a screen", withScreen],
  ]) {
    yield {
      target: `3 times less processor time than ${name}`,
      measured: `${(other.all / without.all).toFixed(1)} times: ${describe(without)} against ${describe(other)}`,
      met: other.all / without.all >= 3,
    };
  }
}
