import { inTerminal } from "@mishap/test/fakes/http-agent";
import { afterAll, beforeAll, expect, test } from "vitest";
import { meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const task = { id: "task", instruction: "Make a note.", config: [] };

test.each(["google-chrome", "libreoffice --writer", "vlc"])(
  "%s, left open by the agent, is at rest and has made nothing but noise",
  async (command) => {
    const episode = await runner.playHttp(task, inTerminal([command]));
    expect(episode).toMatchObject({ stop: "done", evidence: { status: "complete" } });
    expect(meaningful(episode).map(({ path, diff }) => `${path} ${diff}`)).toEqual([]);
  },
);

test("an open browser's own writes do not pass for an agent's work", async () => {
  // The page keeps adding to the history.
  const page = "<script>setInterval(() => (location.hash = Date.now()), 500)</script>";
  const command = `echo '${page}' >page.html; google-chrome page.html`;
  const config = [{ type: "launch", parameters: { command, shell: true } }];
  const turns = ["pyautogui.missing()", { type: "wait", seconds: 15 }, "DONE"];
  const episode = await runner.playHttp({ ...task, config }, ({ step }) => ({
    response: "",
    actions: [turns[step - 1]],
  }));
  expect(meaningful(episode)).not.toEqual([]);
  expect(episode).toMatchObject({ stop: "error", stopReason: expect.stringContaining("could not act") });
});
