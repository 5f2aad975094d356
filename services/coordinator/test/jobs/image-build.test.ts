import { offer, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import { startCoordinator } from "@mishap/test/support/start-coordinator";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { startScriptedWorkers } from "../scripted-workers.ts";

const images = [
  { name: "default", apps: ["os"] },
  { name: "apps", apps: ["os", "gimp"] },
];
const jobOn = (app) => ({
  kind: "run",
  agent: "control/careful",
  tasks: [{ id: app, instruction: "Do it.", related_apps: [app] }],
});

test("a job waits for the larger image with no episode begun, says how far it is, and pauses if the build fails", async () => {
  await using coordinator = await startCoordinator("PGlite");
  await using parts = new AsyncDisposableStack();
  const { api, context } = coordinator;
  const { requests } = context.bus;
  const asked = [];
  let state = { status: "unbuilt", progress: ["It takes 3 GB"] };
  requests.answer(offer, async () => ({
    status: "available",
    offer: { provider: "sandbox", network: false, apps: images[1].apps, images },
  }));
  requests.answer(prepareImage, async ({ build }) => {
    asked.push(build);
    return state;
  });
  parts.adopt(startScriptedWorkers(context.bus), (workers) => workers.stop());

  expect((await api.run(jobOn("os"))).job.status).toBe("succeeded");
  expect(asked).toEqual([]);
  expect((await api.post("/v1/jobs/estimate", jobOn("gimp"))).warnings).toEqual([
    expect.stringContaining("3 GB"),
  ]);
  expect(asked).toEqual([false]);

  const id = await api.submit(jobOn("gimp"));
  await until(() => asked.includes(true));
  state = { status: "unbuilt", progress: ["It takes 3 GB", "Downloading"] };
  await until(async () => (await api.get(`/v1/jobs/${id}`)).buildingImage?.join() === state.progress.join());
  expect((await api.run(jobOn("os"))).job.status).toBe("succeeded");

  state = { status: "unavailable", reason: "No mirror" };
  expect(await api.results(id)).toMatchObject({
    job: { status: "paused", reason: "No mirror" },
    episodes: [],
  });
  state = { status: "ready" };
  await api.post(`/v1/jobs/${id}/resume`);
  const { job, episodes } = await api.results(id);
  expect([job.status, job.buildingImage, episodes.length]).toEqual(["succeeded", undefined, 1]);
});
