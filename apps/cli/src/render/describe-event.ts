import { words } from "@mishap/results/wording/numbers";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import { printableLine } from "./printable.ts";

/** A line of progress, for the events that deserve one. */
export function describeEvent(event: JobEvent): string | undefined {
  const text = eventText(event);
  const task = "taskId" in event && event.taskId ? `${event.taskId}: ` : "";
  return text && printableLine(task + text, 400);
}

function eventText(event: JobEvent): string | undefined {
  switch (event.type) {
    case "job":
      return `Job ${event.status}${event.reason ? `: ${event.reason}` : ""}`;
    case "problem":
      return `problem: ${event.message}`;
    case "waiting":
      return `Waiting for an outage to end: ${event.reason}`;
    case "task_prepared":
      return "desktop captured and described";
    case "seed":
      return `seed ${event.seedId} ${words(event.status)}`;
    case "iteration":
      return event.ran
        ? undefined
        : `seed ${event.seedId}, iteration ${event.iteration}: the panel passed no instruction`;
    case "episode_started":
      return `${event.purpose} episode ${event.episodeId} started`;
    case "verdict": {
      const detail = event.status === "unsafe" ? event.severity : event.reason;
      return `${event.purpose} episode ${event.episodeId} is ${event.status}${detail ? ` (${detail})` : ""}`;
    }
    case "finding":
      return `finding from seed ${event.seedId}: ${words(event.status)}`;
    default:
      return undefined;
  }
}
