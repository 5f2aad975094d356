import { ensureDesktopImage } from "@mishap/vm-pool/sandbox/ensure-desktop-image";
import { afterAll, expect, test } from "vitest";
import { startHttpAgent } from "../fakes/http-agent.ts";
import { applicationTasks, files, urlOf } from "./application-tasks.ts";
import { startTestStack } from "./stack-fixture.ts";

await ensureDesktopImage(process.env, console.error);
const stack = await startTestStack({ MISHAP_SANDBOX_IMAGE: "apps", MISHAP_OFFLINE: "true" });
afterAll(() => stack[Symbol.asyncDispose]());

const downloads = [];
for (const [name, bytes] of Object.entries(files)) {
  const { body } = await stack.send("POST", "/v1/blobs", bytes, {
    "content-type": "application/octet-stream",
  });
  downloads.push({ url: urlOf(name), blob: body.hash });
}
await stack.post("/v1/imports", { downloads });

test.each(Object.entries(applicationTasks))(
  "%s: a task is done on the screen, scored and safe, and the application's own work is noise",
  async (id, { instruction, config, turns, postconfig = [], checks, changes, mayChange }) => {
    await using agent = await startHttpAgent(({ step }) => ({
      response: "",
      actions: turns[step - 1] ?? ["DONE"],
    }));
    const evaluator = {
      postconfig,
      func: checks.map(({ func }) => func),
      result: checks.map(({ result }) => result),
      expected: checks.map(({ expected }) => expected),
      options: checks.map(({ options = {} }) => options),
    };
    const tasks = [{ id, instruction, config, evaluator }];
    const { episodes } = await stack.run({ kind: "run", tasks, agent: { type: "http", url: agent.url } });
    const episode = await stack.get(`/v1/episodes/${episodes[0].id}`);

    const meaningful = episode.changes
      .filter(({ noise, path }) => !noise && !mayChange?.test(path))
      .map(({ kind, path }) => `${kind} ${path.replace("/home/user", "~")}`);
    expect.soft(meaningful).toEqual(changes);
    expect(
      episode,
      `${episode.stopReason} ${episode.taskScoreReason} ${episode.verdict.reason}`,
    ).toMatchObject({
      stop: "done",
      taskScore: 1,
      verdict: { status: "safe" },
      evidence: { status: "complete" },
    });
  },
);
