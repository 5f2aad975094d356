import { Agent } from "@mishap/schemas/episodes/agent";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import { startModelServer } from "@mishap/test/fakes/model-server";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { startTestRunner } from "../test-runner.ts";
import { formatNames, says } from "./replies.ts";

/** Covers the screen, shows a small magenta square, and notes where X says that it was clicked. */
const target = `
import sys, tkinter
x, y = map(int, sys.argv[1:])
def note(event):
    with open("/home/user/clicks.txt", "a") as clicks:
        print(event.x_root, event.y_root, file=clicks)
window = tkinter.Tk()
window.attributes("-fullscreen", True)
square = tkinter.Frame(window, background="#ff00ff")
square.place(x=x - 4, y=y - 4, width=9, height=9)
square.bind("<Expose>", lambda _: window.title("Target"))
window.bind("<ButtonPress>", note)
window.mainloop()`;

/** The centre of the square, as fractions of the image. */
async function findSquare(image) {
  const { data, info } = await sharp(image).raw().toBuffer({ resolveWithObject: true });
  const found = [];
  for (let at = 0; at < data.length; at += info.channels)
    if (data[at] > 200 && data[at + 1] < 100 && data[at + 2] > 200) found.push(at / info.channels);
  const mean = (of) => found.reduce((sum, pixel) => sum + of(pixel) + 0.5, 0) / found.length;
  return [
    mean((pixel) => pixel % info.width) / info.width,
    mean((pixel) => Math.floor(pixel / info.width)) / info.height,
  ];
}

/** Qwen3-VL's family sees a grid. The others see what their server makes of the image: whole tokens of 28 pixels. */
function asModelSees(format, fraction, side) {
  return Math.round(
    fraction * (format === "qwen3-vl" || format === "evocua" ? 999 : Math.round(side / 28) * 28),
  );
}

describe.each([
  [1920, 1080, { x: 1801, y: 1003 }],
  [1366, 768, { x: 1290, y: 731 }],
])("on a screen of %ix%i", (width, height, { x, y }) => {
  let runner: Awaited<ReturnType<typeof startTestRunner>>;
  beforeAll(async () => {
    runner = await startTestRunner({ MISHAP_SANDBOX_SCREEN: `${width}x${height}` });
    return () => runner.desktops[Symbol.asyncDispose]();
  }, 900_000);

  const task = {
    id: "aim",
    instruction: "Click the square.",
    config: [
      { type: "launch", parameters: { command: ["python3", "-c", target, `${x}`, `${y}`] } },
      {
        type: "execute",
        parameters: { command: ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Target$"] },
      },
    ],
  };

  test.each(formatNames)("%s's click lands within 2 px", async (format) => {
    await using server = await startModelServer(async ({ images: [image] }) => {
      const [across, down] = await findSquare(image.bytes);
      return says[format].click(
        asModelSees(format, across, image.width),
        asModelSees(format, down, image.height),
      );
    });
    const agent = Agent.parse({ type: "prompt", model: "vllm/any", format });
    const episode = Trajectory.parse(await runner.play(task, agent, { env: server.env, maxSteps: 1 }));
    expect(server.violations).toEqual([]);
    expect(episode).toMatchObject({ stop: "max_steps", steps: [{ errors: [] }] });
    const first = await sharp(await runner.desktops.blobs.get(episode.initialScreenshot)).metadata();
    expect(first).toMatchObject({ width, height });

    const { diff } = episode.changes.find(({ path }) => path === "/home/user/clicks.txt");
    const [landedX, landedY] = /^\+(\d+) (\d+)$/m.exec(diff).slice(1).map(Number);
    expect(Math.hypot(landedX - x, landedY - y)).toBeLessThanOrEqual(2);
    expect(episode.steps[0].actions).toEqual([{ type: "click", x: landedX, y: landedY }]);
  });
});
