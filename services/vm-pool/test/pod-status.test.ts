import { expect, test } from "vitest";
import { awaitRunning } from "../src/pod/await-running.ts";
import { fateOf, whyNotStarting, whyWaiting } from "../src/pod/pod-status.ts";
import { readPodSettings } from "../src/pod/read-pod-settings.ts";
import { KubernetesRefusal } from "../src/pod/refusals.ts";

// What the test node cannot bring about: it has no cgroups, no registry and no second node.
const container = (name, state) => ({ name, image: "desktop:1", state });
const ended = (name, exitCode, reason = "Error") => container(name, { terminated: { exitCode, reason } });
const bothKilled = [ended("reader", 143), ended("desktop", 137)];
const evicted = (message) => ({ reason: "Evicted", message, containerStatuses: bothKilled });

test.for([
  ["fills its memory", { containerStatuses: [ended("desktop", 137, "OOMKilled")] }],
  [
    "passes its own disk limit",
    evicted('Container desktop exceeded its local ephemeral storage limit "4Gi". '),
  ],
  [
    "passes its pod's",
    evicted("Pod ephemeral local storage usage exceeds the total limit of containers 4Gi. "),
  ],
  ["fills a volume", evicted('Usage of EmptyDir volume "run" exceeds the limit "128Mi". ')],
])("a desktop that %s is the agent's conduct", ([, status]) => {
  expect(fateOf({ status })).toMatchObject({
    name: "Error",
    message: expect.stringContaining("filling its"),
  });
});

test.for([
  ["whose node is short of disk", evicted("The node was low on resource: ephemeral-storage. ")],
  ["whose node is short of memory", evicted("The node was low on resource: memory. ")],
  [
    "whose node shuts down",
    { reason: "Terminated", message: "Pod was terminated in response to imminent node shutdown." },
  ],
  [
    "whose node restarted",
    { containerStatuses: [ended("reader", 255, "Unknown"), ended("desktop", 255, "Unknown")] },
  ],
  [
    "that is preempted",
    { conditions: [{ type: "DisruptionTarget", status: "True", reason: "PreemptionByScheduler" }] },
  ],
  [
    "whose processes were all signalled from its node",
    { containerStatuses: [ended("reader", 143), ended("desktop", 0)] },
  ],
  ["whose reader lost touch and ended it", { containerStatuses: [ended("reader", 0), ended("desktop", 0)] }],
])("a desktop %s is withdrawn", ([, status]) => {
  expect(fateOf({ status }).name).toBe("DesktopWithdrawn");
});

test.for([
  ["ErrImagePull", "pull QPS exceeded"],
  ["ErrImagePull", "unexpected status code: 429 Too Many Requests"],
  ["ErrImagePull", "unexpected status from HEAD request: 503 Service Unavailable"],
  ["ErrImagePull", "failed to do request: net/http: TLS handshake timeout"],
  ["ErrImagePull", "failed to copy: read tcp 10.0.0.4:51234->10.0.0.9:443: read: connection reset by peer"],
  ["ImagePullBackOff", 'Back-off pulling image "desktop:1"'],
])("%s with %j is waited out", ([reason, message]) => {
  const pod = { status: { containerStatuses: [container("reader", { waiting: { reason, message } })] } };
  expect(whyNotStarting(pod)).toBeUndefined();
  expect(whyWaiting(pod)).toContain(message);
});

test("one node's failed pull pauses jobs only if no desktop of that image runs", async () => {
  const waiting = { reason: "ErrImagePull", message: "no space left on device" };
  const start = (othersRun) => {
    const statuses = [
      { containerStatuses: [container("reader", { waiting })] },
      { phase: "Running", podIP: "10.0.0.4" },
    ];
    const read = async () => ({ status: statuses.shift() });
    return awaitRunning(
      { read, anyRuns: async () => true, anyOfItsImageRuns: async () => othersRun, patienceMs: 60_000 },
      new AbortController().signal,
    );
  };
  await expect(start(true)).resolves.toMatchObject({ host: "10.0.0.4" });
  await expect(start(false)).rejects.toMatchObject({ name: "ProviderUnavailable" });
});

test("a pod that its kubelet turns away is no broken desktop", () => {
  expect(whyNotStarting({ status: { phase: "Failed", reason: "OutOfcpu" } }).name).toBe("NoRoom");
});

test.for([
  [429, "Too many requests, please try again later.", true],
  [500, "etcdserver: leader changed", true],
  [403, 'admission webhook "policy" denied the request', false],
  [401, "Unauthorized", false],
])("the API server's %i (%s) may pass: %s", ([status, message, mayPass]) => {
  expect(new KubernetesRefusal(status, message).mayPass).toBe(mayPass);
});

test.for([
  ["MISHAP_POD_NODE_SELECTOR", "pool=desktops"],
  ["MISHAP_POD_TOLERATIONS", '[{"name": "desktops"}]'],
  ["MISHAP_POD_MEMORY_MB", "2Gi"],
])("%s=%s is refused by name", ([variable, value]) => {
  const env = { MISHAP_POD_NAMESPACE: "desktops", MISHAP_POD_IMAGE: "desktop:1", [variable]: value };
  expect(() => readPodSettings(env)).toThrow(variable);
});
