import type { Bus } from "@mishap/bus/bus";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { Journal } from "../../engine/journal.ts";
import { needsLargerImage, prepareLargerImage } from "../desktop-images.ts";

/**
 * Has the larger image built before the job's episodes are sent out, since they would hold the runners' slots
 * for minutes. Gives the reason if it cannot be built.
 */
export async function awaitImage(
  bus: Bus,
  plan: JobPlan,
  journal: Journal,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!(await needsLargerImage(bus, plan))) return undefined;
  const told = new Set<string>();
  // The first answer comes before any build, so that its size is said beforehand.
  for (let build = false; ; build = true) {
    signal.throwIfAborted();
    const image = await prepareLargerImage(bus, plan, { build });
    if (image?.status !== "unbuilt") return image?.status === "unavailable" ? image.reason : undefined;
    for (const progress of image.progress.filter((line) => !told.has(line))) {
      told.add(progress);
      await journal.write(async (job) => void job.events.push({ type: "building_image", progress }));
    }
  }
}
