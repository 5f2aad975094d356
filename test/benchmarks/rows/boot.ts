import { startTestDesktops } from "../../support/test-desktops.ts";
import { percentile, seconds } from "../figures.ts";
import { processorClock } from "../processor-time.ts";

export async function* measure({ size }) {
  const clock = processorClock();
  async function boot(headless: boolean) {
    // With room for one, the next desktop starts only when this one has gone.
    await using desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });
    const marks = [];
    for (let count = 0; count < (size === "quick" ? 2 : 6); count++) {
      await using _lease = await desktops.lease({ headless });
      marks.push({ processor: clock().all, wall: performance.now() });
    }
    const median = (part) =>
      percentile(
        marks.slice(1).map((mark, at) => mark[part] - marks[at][part]),
        0.5,
      );
    return { processor: median("processor"), wall: median("wall") };
  }
  const [withScreen, without] = [await boot(false), await boot(true)];
  const ratio = withScreen.processor / without.processor;
  const describe = ({ processor, wall }) => `${seconds(processor)} (ready after ${seconds(wall)})`;
  yield {
    target: "A fresh desktop takes 3 times less processor time without a screen",
    measured: `${ratio.toFixed(1)} times: ${describe(without)} against ${describe(withScreen)}`,
    met: ratio >= 3,
  };
}
