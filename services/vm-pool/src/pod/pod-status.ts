import type { V1ContainerStateTerminated, V1ContainerStatus, V1Pod } from "@kubernetes/client-node";
import { DesktopWithdrawn, NoRoom, ProviderUnavailable } from "../provider.ts";
import type { ContainerName } from "./desktop-pod.ts";

/** The kubelet's three messages for a pod that has passed its own limit, as against a node that is short. */
const overItsOwnDisk = /local ephemeral storage limit|exceeds the total limit|Usage of EmptyDir volume/;
const cannotPull = ["ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"];
/** The kubelet allows five pulls a second, and registries have limits and bad moments too. */
const passingPull =
  /QPS exceeded|too ?many ?requests|\b50[0234] [A-Z]|timeout|deadline exceeded|connection reset|unexpected EOF/i;
/** The reader's exit code after SIGTERM. */
const askedToEnd = 143;

export function endOf(pod: V1Pod | undefined, name: ContainerName): V1ContainerStateTerminated | undefined {
  return pod?.status?.containerStatuses?.find((status) => status.name === name)?.state?.terminated;
}

/** What a pod that has not started is waiting for, where that is worth telling. It may yet pass. */
export function whyWaiting({ status }: V1Pod): string | undefined {
  const scheduling = status?.conditions?.find(({ type }) => type === "PodScheduled");
  if (scheduling?.status === "False") {
    const remedy = "Add nodes, or change desktops.requests, desktops.nodeSelector or desktops.tolerations";
    return `No node takes a desktop: ${scheduling.message?.replace(/\.$/, "")}. ${remedy}`;
  }
  return status?.containerStatuses?.map(pullFailure).find(Boolean);
}

/** Why a pod will never give a desktop, if that is known by now. */
export function whyNotStarting(pod: V1Pod | undefined): Error | undefined {
  const disruption = disruptionOf(pod);
  // The kubelet also turns a pod away like this, when its node has less room than the scheduler thought.
  if (disruption) return new NoRoom(disruption);
  for (const container of pod?.status?.containerStatuses ?? []) {
    const { name, image, state } = container;
    const { reason = "", message = reason } = state?.waiting ?? state?.terminated ?? {};
    if (state?.terminated)
      return new Error(`The ${name} container ended with code ${state.terminated.exitCode}: ${message}`);
    const notPulled = pullFailure(container);
    if (notPulled && !passingPull.test(message) && message !== backOffAlone(image))
      return new ProviderUnavailable(notPulled);
    if (reason.startsWith("CreateContainer")) return new Error(`The ${name} container failed: ${message}`);
  }
  return undefined;
}

/**
 * Why a desktop that was running has ended: `DesktopWithdrawn` unless its agent can have done it.
 * An agent can end its session and fill its memory or disk. It can signal neither container's first process.
 */
export function fateOf(
  pod: V1Pod | undefined,
  readersWord = "The desktop's session ended",
): Error | undefined {
  if (pod?.status?.reason === "Evicted" && overItsOwnDisk.test(pod.status.message ?? ""))
    return new Error(`The desktop was stopped for filling its disk: ${pod.status.message}`);
  const disruption = disruptionOf(pod);
  if (disruption) return new DesktopWithdrawn(disruption);
  if (endOf(pod, "reader")?.exitCode === 0) return new DesktopWithdrawn("The pod lost touch with vm-pool");
  const end = endOf(pod, "desktop");
  if (!end) return undefined;
  if (end.reason === "OOMKilled") return new Error("The desktop was stopped for filling its memory");
  // A node that shuts down signals every process, and so ends the session as an agent might.
  if (endOf(pod, "reader")?.exitCode === askedToEnd)
    return new DesktopWithdrawn("The pod was ended from outside");
  if (end.exitCode === 0) return new Error(readersWord);
  return new DesktopWithdrawn(`The desktop's container was ended from outside, with code ${end.exitCode}`);
}

function pullFailure({ image, state }: V1ContainerStatus): string | undefined {
  if (!cannotPull.includes(state?.waiting?.reason ?? "")) return undefined;
  const remedy =
    "Push it where the nodes can pull it, or change desktops.image, desktops.appsImage or image.pullSecrets";
  return `The image ${image} cannot be pulled: ${state?.waiting?.message}. ${remedy}`;
}

function disruptionOf(pod: V1Pod | undefined): string | undefined {
  const target = pod?.status?.conditions?.find(({ type }) => type === "DisruptionTarget");
  const { reason, message } = target?.status === "True" ? target : (pod?.status ?? {});
  if (reason) return `The pod was taken away (${reason}): ${message}`;
  return !pod || pod.metadata?.deletionTimestamp ? "The pod was deleted" : undefined;
}

/** Before Kubernetes 1.32 a back-off does not repeat its cause, which the next try will show again. */
function backOffAlone(image: string): string {
  return `Back-off pulling image "${image}"`;
}
