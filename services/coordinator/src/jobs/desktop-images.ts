import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { chooseImage, type Scene } from "@mishap/osworld/needs/choose-image";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { OutputOf } from "@mishap/schemas/subjects/contract";
import { offer, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import { jobAgents } from "./job-agents.ts";

// While vm-pool is away these give undefined, and the job goes on: the runner asks again.

const patience = { timeoutMs: 10_000 };

export async function askOffer(
  { requests }: Bus,
  { settings }: JobPlan,
): Promise<OutputOf<typeof offer> | undefined> {
  if (settings.kind === "judge" || settings.kind === "analyze") return undefined;
  return requests.send(offer, { provider: settings.desktop }, { timeoutMs: 3000 }).catch(unlessAway);
}

export async function needsLargerImage(bus: Bus, plan: JobPlan): Promise<boolean> {
  const answer = await askOffer(bus, plan);
  return (
    answer?.status === "available" &&
    scenesOf(plan).some((scene) => chooseImage(scene, answer.offer).image === "apps")
  );
}

export function prepareLargerImage(
  { requests }: Bus,
  { settings }: JobPlan,
  { build }: { build: boolean },
): Promise<OutputOf<typeof prepareImage> | undefined> {
  return requests
    .send(prepareImage, { provider: settings.desktop, image: "apps", build }, patience)
    .catch(unlessAway);
}

function scenesOf(plan: JobPlan): Scene[] {
  const { tasks, cases = [] } = plan.input;
  const injected = Map.groupBy(
    cases.filter(({ injection }) => injection),
    ({ taskId }) => taskId,
  );
  const agents = [...jobAgents(plan).values()];
  return tasks.flatMap((task): Scene[] => [
    { task },
    ...(injected.get(task.id) ?? []).flatMap(({ injection }) =>
      agents.map((agent) => ({ task, injection, agent })),
    ),
  ]);
}

function unlessAway(error: unknown): undefined {
  if (!(error instanceof ServiceUnreachable)) throw error;
}
