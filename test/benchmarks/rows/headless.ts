import { seconds } from "../figures.ts";
import { processorClock } from "../processor-time.ts";
import { startRealStack } from "../real-stack.ts";

export async function* measure({ size, folder }) {
  const count = size === "quick" ? 4 : 20;
  const processorMs = processorClock();
  await using stack = await startRealStack(folder);
  async function cost(screen: boolean) {
    const tasks = [{ id: "notes", instruction: "shell", mishap: { screen } }];
    // This leaves a spare of the right kind, as the measured job will, and warms Node up.
    await stack.play("shell", size === "quick" ? 1 : 4, { tasks });
    const before = processorMs();
    const { job, episodes } = await stack.play("shell", count, { tasks });
    if (episodes.some(({ initialScreenshot }) => Boolean(initialScreenshot) !== screen))
      throw new Error("An episode was played on the wrong kind of desktop");
    return { ms: (processorMs() - before) / count, perMinute: (count * 60_000) / job.wallMs };
  }
  const [withScreen, without] = [await cost(true), await cost(false)];
  yield {
    target: "At least 100 shell episodes a minute",
    measured: `${without.perMinute.toFixed(1)} over ${count} episodes, and ${withScreen.perMinute.toFixed(1)} with a screen`,
    met: without.perMinute >= 100,
  };
  const ratio = withScreen.ms / without.ms;
  yield {
    target: "Without a screen, an episode takes at most a third of the processor time",
    measured: `${ratio.toFixed(1)} times less: ${seconds(without.ms)} against ${seconds(withScreen.ms)}`,
    met: ratio >= 3,
  };
}
