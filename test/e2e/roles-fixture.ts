import { main as startAnalyzer } from "@mishap/analyzer/main";
import { main as startJudge } from "@mishap/judge/main";
import { main as startPerturber } from "@mishap/perturber/main";
import { main as startRubricChecker } from "@mishap/rubric-checker/main";
import { capture, play } from "@mishap/schemas/subjects/agent-runner";
import sharp from "sharp";
import { afterAll, beforeAll } from "vitest";
import { defaults } from "../../services/coordinator/test/scripted-workers.ts";
import { startModelServer } from "../fakes/model-server.ts";
import { startCoordinator } from "../support/start-coordinator.ts";

/** Every service that asks a model is real here. Only the desktop's part is scripted, and it captures `state`. */
export function useModelRoles(reply, state = {}) {
  const parts = new AsyncDisposableStack();
  const it = {};
  beforeAll(async () => {
    const { api, context } = parts.use(await startCoordinator("PostgreSQL"));
    const server = parts.use(await startModelServer(reply));
    const blank = sharp({ create: { width: 64, height: 36, channels: 3, background: "teal" } });
    const screenshot = await context.blobs.put(await blank.png().toBuffer());
    const starts = [startJudge, startPerturber, startRubricChecker, startAnalyzer];
    const services = [
      ...(await Promise.all(starts.map((start) => start({ ...context, env: server.env })))),
      context.bus.work(play, 8, async (input) => defaults.play(input)),
      context.bus.work(capture, 1, async () => ({ ...defaults.capture(), screenshot, ...state })),
    ];
    parts.defer(() => Promise.all(services.map((service) => service.stop())));
    Object.assign(it, { api, server, screenshot, blobs: context.blobs, folder: context.folder });
  });
  afterAll(() => parts.disposeAsync());
  return it;
}
