import { startLocalStack } from "@mishap/cli/stack/start-local-stack";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { Desktop } from "@mishap/guest/desktop";
import { startHttpAgent } from "../../fakes/http-agent.ts";
import { testApi } from "../../support/test-api.ts";

/** A real stack that can reach no other host, and an agent that says DONE at once. It plays one task at a time. */
export async function startIdlePlayer(dataFolder: string) {
  // No result says which windows an agent found, so the agent asks the desktop that was leased last.
  let desktop: Desktop;
  let windows: string[];
  const { connect } = Desktop;
  Desktop.connect = async (...args) => {
    desktop = await connect(...args);
    return desktop;
  };

  await using parts = new AsyncDisposableStack();
  const agent = parts.use(
    await startHttpAgent(async () => {
      agent.requests.length = 0;
      const { output } = await desktop.guest.probe(["wmctrl", "-lx"]);
      windows = [...output.matchAll(/^\S+ +\d+ +(.*)$/gm)].map(([, window]) => window.replaceAll(/ +/g, " "));
      return { response: "Nothing is left to do.", actions: ["DONE"] };
    }),
  );
  const env = { ...process.env, MISHAP_OFFLINE: "true", MISHAP_RUNNER_SLOTS: "1" };
  const stack = await startLocalStack({ env, dataFolder });
  parts.defer(() => stack.stop());
  const client = new CoordinatorClient(stack);
  const api = testApi(stack.url, stack.token);
  // An interrupted survey leaves its job, which would play beside the next.
  for (const { id, status } of await api.list("/v1/jobs")) {
    if (["queued", "running", "paused"].includes(status)) await api.post(`/v1/jobs/${id}/cancel`);
  }

  async function play(task, files: Map<string, Uint8Array>) {
    const downloads = [];
    for (const [url, content] of files) downloads.push({ url, blob: await client.upload(content) });
    if (downloads.length > 0) await client.import({ downloads });
    windows = [];
    const id = await api.submit({
      kind: "run",
      tasks: [task],
      agent: { type: "http", url: agent.url },
      models: { judge: "rules" },
    });
    const job = await client.wait(id);
    // A job whose setup fails has failed too, and that is a result.
    if (job.status === "paused") throw new Error(`The job of ${task.id} is paused: ${job.reason}`);
    const [listed] = await api.list(`/v1/jobs/${id}/episodes`);
    const episode = await api.get(`/v1/episodes/${listed.id}`);
    const screen = episode.initialScreenshot && (await client.blob(episode.initialScreenshot));
    return { episode, windows, screen };
  }

  return Object.assign(parts.move(), { play });
}
