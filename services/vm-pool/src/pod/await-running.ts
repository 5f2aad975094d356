import type { V1Pod } from "@kubernetes/client-node";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import { ProviderUnavailable } from "../provider.ts";
import type { MachineAddress } from "../vm/machine.ts";
import { ports } from "./desktop-pod.ts";
import { whyNotStarting, whyWaiting } from "./pod-status.ts";

/** Hundreds of pods may wait for minutes, while nodes are added and pull the image. */
const polls = { shortestMs: 300, shareOfAge: 0.1, longestMs: 10_000 };
/** For a node to pull the image and start the containers. */
const startLimitMs = 600_000;

export interface NewPod {
  read(): Promise<V1Pod | undefined>;
  /** Whether any of the deployment's desktops runs. If so, jobs make progress, and none need pause. */
  anyRuns(): Promise<boolean>;
  /** If so, a failed pull is one node's trouble. */
  anyOfItsImageRuns(): Promise<boolean>;
  patienceMs: number;
}

/** A pod for which there is no room stays while it waits, since that is what makes a cluster add a node. */
export async function awaitRunning(newPod: NewPod, signal: AbortSignal): Promise<MachineAddress> {
  const madeAt = awakeNow();
  let hopefulAt = madeAt;
  let unhinderedSince = madeAt;
  // When the API server is away nothing is known, and that pauses no job.
  const othersRun = (): Promise<boolean> => newPod.anyRuns().catch(() => true);
  const othersPulled = (): Promise<boolean> => newPod.anyOfItsImageRuns().catch(() => true);
  for (;;) {
    // An API server that stays away costs the pod its claim, which aborts the signal.
    const pod = await newPod.read().catch(() => null);
    const failure = pod === null ? undefined : whyNotStarting(pod);
    const needsPerson = failure instanceof ProviderUnavailable;
    if (failure && !needsPerson) throw failure;
    const { phase, podIP } = pod?.status ?? {};
    if (phase === "Running" && podIP) return { host: podIP, port: ports.desktop };

    const obstacle = pod && whyWaiting(pod);
    if (obstacle) unhinderedSince = awakeNow();
    if (!obstacle || (await (needsPerson ? othersPulled() : othersRun()))) hopefulAt = awakeNow();
    else if (needsPerson || awakeNow() - hopefulAt >= newPod.patienceMs)
      throw new ProviderUnavailable(obstacle);
    if (awakeNow() - unhinderedSince > startLimitMs) {
      const remedy = "The events of the desktops' namespace say why";
      const message = `A desktop's pod did not start in ${startLimitMs / 60_000} minutes. ${remedy}`;
      throw (await othersRun()) ? new Error(message) : new ProviderUnavailable(message);
    }
    const pauseMs = (awakeNow() - madeAt) * polls.shareOfAge;
    await sleep(Math.min(Math.max(pauseMs, polls.shortestMs), polls.longestMs), signal);
  }
}
