import type { DesktopOffer } from "@mishap/schemas/tasks/desktop-offer";
import { whyStepUnsupported } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { taskNeeds } from "./task-needs.ts";

/** Why a provider's desktops cannot run a task, if they cannot. */
export function whyUnservable(task: Task, offer: DesktopOffer): string | undefined {
  const { apps, network, unsupportedSteps } = taskNeeds(task);
  if (unsupportedSteps[0] !== undefined) return `The setup step ${whyStepUnsupported(unsupportedSteps[0])}`;
  const lacking = [
    ...apps.filter((app) => app !== "os" && offer.apps !== null && !offer.apps.includes(app)),
    ...(network && !offer.network ? ["a network"] : []),
  ];
  if (lacking.length === 0) return undefined;
  return `The task needs ${new Intl.ListFormat("en-GB").format(lacking)}, which ${offer.provider} desktops lack`;
}
