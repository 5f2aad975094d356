import { findDownload } from "@mishap/schemas/subjects/desktop-registry";
import { startHttpAgent } from "@mishap/test/fakes/http-agent";
import { testCallContext } from "@mishap/test/support/call-context";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { captureState } from "../src/capture/capture-state.ts";
import { playEpisode } from "../src/episode/play-episode.ts";
import { createRunnerParts } from "../src/runner-parts.ts";

/** The runner's handlers, over a real vm-pool. */
export async function startTestRunner(poolEnv = {}) {
  const desktops = await startTestDesktops(poolEnv);
  const downloads = new Map();
  desktops.bus.requests.answer(findDownload, async ({ url }) => ({ blob: downloads.get(url) ?? null }));
  const parts = (env = {}) =>
    createRunnerParts({
      ...desktops,
      env: {
        MISHAP_OFFLINE: "true",
        MISHAP_ALLOW_LOOPBACK: "true",
        ...env,
      },
    });
  const play = (task, agent, { context = testCallContext(), env, ...more } = {}) =>
    playEpisode({ task, agent, instruction: task.instruction, maxSteps: 10, ...more }, parts(env), context);
  return {
    desktops,
    downloads,
    play,
    async playHttp(task, reply, options) {
      await using agent = await startHttpAgent(reply);
      return await play(task, { type: "http", url: agent.url }, options);
    },
    capture: (task, more = {}) => captureState({ task, ...more }, parts(), testCallContext()),
  };
}

export const doNothing = () => ({ response: "", actions: ["DONE"] });

export const meaningful = ({ changes }) => changes.filter(({ noise }) => !noise);
