import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import { stockControls } from "../src/client/stock-controls.ts";

const screen = (background) =>
  sharp({ create: { width: 64, height: 64, channels: 3, background } })
    .png()
    .toBuffer();
const [prompt, output] = await Promise.all([screen("black"), screen("white")]);

afterEach(() => vi.useRealTimers());

/**
 * Only screenshots move the clock, so the machine's load plays no part. Resolves to the time taken.
 * No screenshot may end exactly on a limit, where the clock's rounding would decide.
 */
async function settle(screenshotMs, screenAt) {
  vi.useFakeTimers({ toFake: ["performance"] });
  const screenshot = async () => {
    vi.advanceTimersByTime(screenshotMs);
    return screenAt(performance.now());
  };
  await stockControls({ screenshot }, new AbortController().signal).settle();
  return performance.now();
}

test("output that comes after a second's silence is waited for, and then stillness", async () => {
  expect(await settle(400, (ms) => (ms < 2000 ? prompt : output))).toBe(4000);
});

test("a still screen settles after 1.5 s", async () => {
  expect(await settle(400, () => prompt)).toBe(2400);
});

test("a screen that never rests is given up on after 10 s", async () => {
  expect(await settle(1500, (ms) => (ms % 3000 ? prompt : output))).toBe(10_500);
});
