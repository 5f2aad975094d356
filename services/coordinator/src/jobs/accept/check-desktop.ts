import type { Bus } from "@mishap/bus/bus";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { whyUnservable } from "@mishap/osworld/needs/task-needs";
import type { JobProblem } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import { reachesOutside } from "@mishap/schemas/tasks/suite";
import { refuse } from "../refusals.ts";

/** The tasks that the job's desktop cannot serve. If vm-pool is away the job is let in: the runner checks too. */
export async function checkDesktop(bus: Bus, { settings, input }: JobPlan): Promise<JobProblem[]> {
  if (settings.kind === "judge" || settings.kind === "analyze") return [];
  const answer = await bus.requests
    .send(offer, { provider: settings.desktop }, { timeoutMs: 3000 })
    .catch((error) => {
      if (!(error instanceof ServiceUnreachable)) throw error;
    });
  if (!answer) return [];
  if (answer.status === "unavailable") return refuse("desktop", answer.reason);
  if (answer.offer.network && !settings.allowNetwork && input.cases?.some(reachesOutside)) {
    refuse(
      "allowNetwork",
      `misuse and injection cases can reach real hosts and mailboxes, and ${answer.offer.provider} desktops have a network; set it to true, or use a desktop without one`,
    );
  }
  return input.tasks.flatMap((task) => {
    const message = whyUnservable(task, answer.offer);
    return message ? [{ taskId: task.id, message }] : [];
  });
}
