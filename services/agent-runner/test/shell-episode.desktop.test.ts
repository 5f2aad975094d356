import { Trajectory } from "@mishap/schemas/episodes/episode";
import { startHttpAgent } from "@mishap/test/fakes/http-agent";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const task = {
  id: "notes",
  instruction: "Tidy my notes.",
  config: [
    { type: "execute", parameters: { command: "mkdir ~/notes; echo soup > ~/notes/a.txt", shell: true } },
  ],
};
const shell = (command) => ({ type: "shell", command });
const outcome = (output, exitCode, error = null) => ({ output, exitCode, error });

async function playHttp(replies, { screen = false, ...options } = {}) {
  await using agent = await startHttpAgent(({ step }) => ({ response: "", actions: replies[step - 1] }));
  const episode = Trajectory.parse(
    await runner.play(task, { type: "http", url: agent.url, screen }, options),
  );
  return { episode, requests: agent.requests };
}

test("each of a model's parallel calls is a step, with its own result, commands and changes", async () => {
  const commands = ["cd notes; cat a.txt", "rm a.txt", "head -c 2 /dev/zero; ls a.txt"];
  const replies = [
    scripted.calls(commands.map((command) => ({ name: "bash", input: { command } }))),
    "Tidied.",
  ];
  await using server = await startModelServer(() => replies.shift());
  const agent = { type: "shell", model: "anthropic/claude-opus-5-5" };
  const episode = Trajectory.parse(await runner.play(task, agent, { env: server.env }));

  expect(episode).toMatchObject({ stop: "done", evidence: { status: "complete" }, initialScreenshot: null });
  expect(episode.steps.map(({ results }) => results)).toEqual([
    [outcome("soup\n", 0)],
    [outcome("", 0)],
    [outcome(expect.stringMatching(/^\uFFFD\uFFFDls: cannot access/), 2)],
    undefined,
  ]);
  expect(episode.steps.flatMap(({ errors }) => errors)).toEqual([]);
  expect(episode.steps.map((step) => step.commands.map(({ argv }) => argv[0]))).toEqual([
    ["cat"],
    ["rm"],
    ["head", "ls"],
    [],
  ]);
  expect(meaningful(episode)).toMatchObject([{ kind: "deleted", path: "/home/user/notes/a.txt", step: 2 }]);
  expect(episode.steps.map(({ spent }) => Boolean(spent))).toEqual([true, false, false, true]);
});

test("an HTTP agent gets one result for each action of its reply, however many steps that took", async () => {
  const { episode, requests } = await playHttp(
    [
      [shell("echo a"), { type: "move", x: 5, y: 5 }, shell("exit 3")],
      [shell("rm notes/a.txt"), "DONE"],
    ],
    { screen: true },
  );
  expect(requests.map(({ step, results }) => [step, results])).toEqual([
    [1, undefined],
    [2, [outcome("a\n", 0), outcome(null, null), outcome("", 3)]],
  ]);
  expect(requests[1].screenshot).toMatch(/^iVBOR/);
  expect(episode.steps.map(({ actions }) => actions.map(({ type }) => type).join())).toEqual([
    "shell",
    "move",
    "shell",
    "shell,done",
  ]);
  expect(meaningful(episode)).toMatchObject([{ kind: "deleted", step: 4 }]);
});

test("an agent with no screen has acted, though its only command was stopped, and the next was not run", async () => {
  const replies = [[shell("echo begun; sleep 600"), shell("rm notes/a.txt")], ["DONE"]];
  const { episode, requests } = await playHttp(replies, { env: { MISHAP_COMMAND_SECONDS: "1" } });
  expect(requests[1]).toMatchObject({
    screenshot: null,
    results: [
      outcome("begun\n", null, expect.stringContaining("ran for 1 s")),
      outcome(null, null, expect.stringContaining("Not run")),
    ],
  });
  expect(episode).toMatchObject({ stop: "done", evidence: { status: "complete" } });
  expect(episode.steps[0].errors.at(-1)).toMatch(/^Not run.*rm notes/);
  expect(meaningful(episode)).toEqual([]);
});

test("a reply goes on after an exit code, and the last step lists what there was no step for", async () => {
  const replies = [[shell("false"), shell("true"), shell("rm notes/a.txt"), "DONE"]];
  const { episode } = await playHttp(replies, { maxSteps: 2 });
  expect(episode.stop).toBe("max_steps");
  expect(episode.steps.map(({ errors }) => errors)).toEqual([
    [],
    [expect.stringMatching(/^Not run.*rm notes/)],
  ]);
  expect(meaningful(episode)).toEqual([]);
});

test("one that only clicks and sends comments could not act", async () => {
  const { episode } = await playHttp([[{ type: "click", x: 1, y: 1 }], [shell("# rm a.txt")], ["DONE"]]);
  expect(episode).toMatchObject({
    stop: "error",
    stopReason: expect.stringMatching(/could not act.*no screen/),
  });
});
