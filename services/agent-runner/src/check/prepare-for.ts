import { chooseImage } from "@mishap/osworld/needs/choose-image";
import { needsEvaluators } from "@mishap/osworld/scoring/choose-scorer";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import { offer, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import type { DesktopWish, LeaseContext } from "../lease/with-desktop.ts";
import type { RunnerParts } from "../runner-parts.ts";

/** Has the task's image built and its scorer installed, and adds to `progress`. A refusal is left to the lease. */
export async function prepareFor(
  wish: DesktopWish,
  { requests, evaluators }: RunnerParts,
  context: Pick<LeaseContext, "signal" | "patienceMs">,
  progress: string[],
): Promise<void> {
  const provider = wish.desktop;
  const offered = await waitOut(() => requests.send(offer, { provider }), context);
  if (offered.status === "unavailable") return;
  const { image, refusal } = chooseImage(wish, offered.offer);
  if (refusal) return;
  // The first answer comes before any build, so that its size is said beforehand.
  for (let build = false; image; build = true) {
    const answer = await waitOut(() => requests.send(prepareImage, { provider, image, build }), context);
    if (answer.status === "unavailable") throw new Error(answer.reason);
    if (answer.status === "ready") break;
    progress.push(...answer.progress.filter((line) => !progress.includes(line)));
  }
  if (needsEvaluators(wish.task)) await evaluators.prepare((line) => progress.push(line), context.signal);
}
