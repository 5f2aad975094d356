import { once } from "node:events";
import { join } from "node:path";
import { takeInventory } from "@mishap/vm-pool/take-inventory";
import { execa } from "execa";
import { afterAll, expect, test } from "vitest";
import { run } from "../support/guest-shell.ts";
import { leaseDesktop, waitForLease } from "../support/test-desktops.ts";
import { until } from "../support/until.ts";
import { startDeployment } from "../vm/start-deployment.ts";
import { kubectl, listObjects } from "./support/cluster.ts";
import { makeDesktopNamespace } from "./support/desktop-namespace.ts";

const deployment = await startDeployment();
afterAll(() => deployment[Symbol.asyncDispose]());
const { bus, replica } = deployment;

const unscheduled = (pod) => pod.status.conditions?.some(({ reason }) => reason === "Unschedulable");

test("a larger image that cannot be pulled is refused though a small desktop runs, and stops none", async () => {
  await using namespace = await makeDesktopNamespace();
  const larger = "127.0.0.1:1/desktop:1-apps";
  await using _pool = await replica({
    ...namespace.env,
    MISHAP_POD_APPS_IMAGE: larger,
    MISHAP_POD_MAX_DESKTOPS: "2",
  });
  await using _running = await leaseDesktop(bus);
  await expect(waitForLease(bus, "large", "test", "pod", { image: "apps" })).rejects.toThrow(
    `${larger} cannot be pulled`,
  );
  await using lease = await leaseDesktop(bus);
  expect(lease.image).toBe(namespace.env.MISHAP_POD_IMAGE);
});

test("two replicas keep to one cap, give each holder a fresh pod, and leave none", async () => {
  await using namespace = await makeDesktopNamespace();
  const names = new Set();
  let most = 0;
  {
    const settings = { ...namespace.env, MISHAP_POD_MAX_DESKTOPS: "2" };
    await using _one = await replica(settings);
    await using _other = await replica(settings);
    let played = 0;
    const holders = Array.from({ length: 4 }, async () => {
      await using lease = await leaseDesktop(bus);
      await run(lease, "test ! -e used; touch used");
      played++;
    });
    const counting = until(async () => {
      const pods = await namespace.pods();
      most = Math.max(most, pods.length);
      for (const pod of pods) names.add(pod.metadata.name);
      return played === holders.length;
    });
    await Promise.all([...holders, counting]);
  }
  expect(most).toBe(2);
  expect(names.size).toBeGreaterThanOrEqual(4);
  expect(await namespace.pods()).toEqual([]);
});

test("a warm pod is ready before any job, with the placement that was asked for", async () => {
  await using namespace = await makeDesktopNamespace();
  const runtimeClass = { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", handler: "runc" };
  await kubectl(["create", "--filename=-"], { ...runtimeClass, metadata: { name: namespace.name } });
  const toleration = { key: "desktops", operator: "Exists", effect: "NoSchedule" };
  await using _pool = await replica({
    ...namespace.env,
    MISHAP_POD_WARM: "1",
    MISHAP_POD_MAX_DESKTOPS: "1",
    MISHAP_POD_RUNTIME_CLASS: namespace.name,
    MISHAP_POD_NODE_SELECTOR: '{"kubernetes.io/os": "linux"}',
    MISHAP_POD_TOLERATIONS: JSON.stringify([toleration]),
  });
  const warm = await until(async () => (await namespace.pods())[0]);
  expect(warm.spec).toMatchObject({
    runtimeClassName: namespace.name,
    nodeSelector: { "kubernetes.io/os": "linux" },
    tolerations: expect.arrayContaining([toleration]),
    activeDeadlineSeconds: 180 * 60,
  });
  await using _lease = await leaseDesktop(bus);
  await expect
    .poll(async () => (await takeInventory(namespace.env, false)).desktops, { timeout: 30_000 })
    .toMatchObject([{ id: warm.metadata.name, provider: "pod", state: "leased", jobId: "test" }]);
});

test("a pod ends itself when its vm-pool is killed, and the next vm-pool reaps it", async () => {
  await using namespace = await makeDesktopNamespace();
  const env = { ...namespace.env, MISHAP_POD_EXPIRY_MS: "12000" };
  const program = join(import.meta.dirname, "../support/vm-pool-process.ts");
  const pool = execa(process.execPath, [program, deployment.natsUrl, deployment.folder], {
    env,
    reject: false,
  });
  await once(pool.stdout, "data");
  await waitForLease(bus);
  pool.kill("SIGKILL");
  await until(async () => (await namespace.pods())[0].status.phase === "Succeeded");

  await using _next = await replica(env);
  await until(async () => (await namespace.pods()).length === 0);
});

test("a full quota is waited out", async () => {
  await using namespace = await makeDesktopNamespace();
  await namespace.kubectl(["create", "quota", "desktops", "--hard=pods=0"]);
  {
    await using _impatient = await replica({ ...namespace.env, MISHAP_OUTAGE_SECONDS: "2" });
    await expect(leaseDesktop(bus)).rejects.toThrow(/exceeded quota.*Raise the quota/);
  }
  await using _pool = await replica(namespace.env);
  const before = await refusedPods();
  const leasing = leaseDesktop(bus);
  await until(async () => (await refusedPods()) > before + 1);
  await namespace.kubectl(["delete", "quota", "desktops"]);
  await using lease = await leasing;
  expect(await run(lease, "whoami")).toBe("user");
});

test("a pod that no node takes waits for one, and pauses jobs only after a long time", async () => {
  await using namespace = await makeDesktopNamespace();
  const settings = {
    ...namespace.env,
    MISHAP_POD_NODE_SELECTOR: JSON.stringify({ [namespace.name]: "yes" }),
  };
  {
    await using _impatient = await replica({ ...settings, MISHAP_OUTAGE_SECONDS: "1" });
    await expect(leaseDesktop(bus)).rejects.toThrow(/didn't match Pod's node affinity.*Add nodes/);
  }
  await using _pool = await replica(settings);
  const leasing = leaseDesktop(bus);
  const waiting = await until(async () => (await namespace.pods()).find(unscheduled));
  const [node] = await listObjects("nodes");
  await kubectl(["label", "node", node.metadata.name, `${namespace.name}=yes`]);
  await using _lease = await leasing;
  expect(await namespace.pods()).toMatchObject([{ metadata: { name: waiting.metadata.name } }]);
});

const withoutVerb = (index) => [
  "patch",
  "role/mishap-desktops",
  "--type=json",
  `--patch=[{"op":"remove","path":"/rules/0/verbs/${index}"}]`,
];

test.for([
  ["an image that is not there", { MISHAP_POD_IMAGE: "127.0.0.1:1/desktop:1" }, /cannot be pulled.*Push it/],
  ["an image with a bad name", { MISHAP_POD_IMAGE: "Desktop::1" }, /cannot be pulled.*desktops\.image/],
  ["no right to list", () => withoutVerb(2), /cannot list resource "pods".*the Role/],
  ["no right to delete", () => withoutVerb(4), /may not delete pods.*the Role/],
  [
    "an unknown runtime class",
    { MISHAP_POD_RUNTIME_CLASS: "absent" },
    /"absent" not found. Create that class/,
  ],
  [
    "a stricter namespace",
    (name) => ["label", "namespace", name, "--overwrite", "pod-security.kubernetes.io/enforce=restricted"],
    /violates PodSecurity.*enforce=baseline/,
  ],
  ["a quota on limits", () => ["create", "quota", "cpu", "--hard=limits.cpu=8"], /must specify.*LimitRange/],
])("%s is refused at once, with the remedy", async ([, fault, remedy]) => {
  await using namespace = await makeDesktopNamespace();
  if (typeof fault === "function") await namespace.kubectl(fault(namespace.name));
  {
    await using _pool = await replica({ ...namespace.env, ...fault, MISHAP_OUTAGE_SECONDS: "3600" });
    await expect(leaseDesktop(bus)).rejects.toThrow(remedy);
  }
  expect(await namespace.pods()).toEqual([]);
});

/** By the API server's own count. */
async function refusedPods() {
  const metrics = await kubectl(["get", "--raw=/metrics"]);
  return Number(
    /^apiserver_request_total\{code="403".*resource="pods".*verb="POST".* (\d+)$/m.exec(metrics)[1],
  );
}
