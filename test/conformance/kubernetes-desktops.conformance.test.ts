import { afterAll, expect, test } from "vitest";
import { startKubeApiserver } from "../support/kube-apiserver.ts";
import { chartFolder, releasedChart, renderChart } from "../support/kube-chart.ts";

const cluster = await startKubeApiserver();
afterAll(() => cluster.disposeAsync());

const { kubectl, helm } = cluster;
const get = async (...args: string[]) => JSON.parse(await kubectl(["get", ...args, "--output=json"]));

/** Installs a release in a namespace of the same name. */
async function install(name: string, chart: string, ...flags: string[]): Promise<void> {
  await helm(["install", name, chart, `--namespace=${name}`, "--create-namespace", ...flags]);
}

async function upgrade(name: string, ...flags: string[]): Promise<void> {
  await helm(["upgrade", name, chartFolder, `--namespace=${name}`, "--reuse-values", ...flags]);
}

function variablesOf(deployment): Record<string, string> {
  const [{ env }] = deployment.spec.template.spec.containers;
  return Object.fromEntries(env.map(({ name, value }) => [name, value]));
}

async function poolVariables(release: string): Promise<Record<string, string>> {
  return variablesOf(await get("deployment", `${release}-mishap-vm-pool`, `--namespace=${release}`));
}

async function renderedVariables(...flags: string[]): Promise<Record<string, string>> {
  const objects = await renderChart(...flags);
  return variablesOf(
    objects.find(({ kind, metadata }) => kind === "Deployment" && metadata.name === "mishap-vm-pool"),
  );
}

await install("usual", chartFolder);
const desktops = (await poolVariables("usual")).MISHAP_POD_NAMESPACE;

test("the desktops' namespace admits root, and refuses a pod that reaches its node", async () => {
  await kubectl(["create", "serviceaccount", "default", `--namespace=${desktops}`]);
  const run = ["run", "desktop", "--image=desktop", `--namespace=${desktops}`, "--dry-run=server"];
  expect(await kubectl(run)).toContain("created");
  await expect(kubectl([...run, '--overrides={"spec":{"hostPID":true}}'])).rejects.toThrow(
    'violates PodSecurity "baseline',
  );
});

test("vm-pool alone has a token, and its only rights are over the desktops' pods", async () => {
  const { items } = await get("deployments,statefulsets", "--namespace=usual");
  const holders = items.filter(({ spec }) => spec.template.spec.automountServiceAccountToken !== false);
  expect(holders.map(({ metadata }) => metadata.name)).toEqual(["usual-mishap-vm-pool"]);

  async function rights(account: string, namespace: string): Promise<string[]> {
    const as = `--as=system:serviceaccount:usual:${account}`;
    const table = await kubectl(["auth", "can-i", "--list", as, `--namespace=${namespace}`]);
    return table.replaceAll(/ +/g, " ").split("\n");
  }
  const anybodys = await rights("nobody", desktops);
  const gained = async (account: string, namespace: string): Promise<string[]> =>
    (await rights(account, namespace)).filter((right) => !anybodys.includes(right));
  expect(await gained("usual-mishap-vm-pool", desktops)).toEqual([
    "pods [] [] [create get list patch delete]",
  ]);
  expect(await gained("usual-mishap-vm-pool", "usual")).toEqual([]);
  expect(await gained("usual-mishap-agent-runner", desktops)).toEqual([]);
});

test("only this release's vm-pool gets in, and nothing gets out, even with networkPolicy off", async () => {
  const objects = await renderChart("--namespace=ours", "--set=networkPolicy.enabled=false");
  const pool = objects.find(
    ({ kind, metadata }) => kind === "Deployment" && metadata.name === "mishap-vm-pool",
  );
  const peer = {
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "ours" } },
    podSelector: { matchLabels: pool.spec.template.metadata.labels },
  };
  expect(objects.filter(({ kind }) => kind === "NetworkPolicy").map(({ spec }) => spec)).toEqual([
    {
      podSelector: {},
      policyTypes: ["Ingress", "Egress"],
      ingress: [{ ports: [{ port: 7150 }, { port: 7151 }], from: [peer] }],
    },
  ]);
});

test("two releases never share a namespace of desktops", async () => {
  const [one, other] = await Promise.all(["a", "b"].map((name) => renderedVariables(`--namespace=${name}`)));
  expect(one.MISHAP_POD_NAMESPACE).not.toBe(other.MISHAP_POD_NAMESPACE);
  const borrowed = `--set=desktops.createNamespace=false,desktops.namespace=${desktops}`;
  await expect(install("second", chartFolder, borrowed)).rejects.toThrow("invalid ownership metadata");
  await expect(install("own", chartFolder, "--set=desktops.namespace=own")).rejects.toThrow("cannot be own");
});

test("an install may follow an uninstall at once, and desktops stay cut off in between", async () => {
  await install("again", chartFolder);
  const namespace = (await poolVariables("again")).MISHAP_POD_NAMESPACE;
  await helm(["uninstall", "again", "--namespace=again"]);
  expect((await get("networkpolicies", `--namespace=${namespace}`)).items).toHaveLength(1);
  expect((await get("roles", `--namespace=${namespace}`)).items).toEqual([]);
  await install("again", chartFolder);
  expect((await get("roles", `--namespace=${namespace}`)).items).toHaveLength(1);
});

test("pull secrets are copied to the desktops' namespace, unless it has its own", async () => {
  const namespaces = ["private", "private-desktops"];
  for (const name of namespaces) await kubectl(["create", "namespace", name]);
  const create = (name: string, namespace: string): Promise<string> =>
    kubectl([
      "create",
      "secret",
      "generic",
      name,
      `--namespace=${namespace}`,
      `--from-literal=of=${namespace}`,
    ]);
  await create("copied", "private");
  for (const namespace of namespaces) await create("present", namespace);
  await install(
    "private",
    chartFolder,
    "--set=image.pullSecrets={copied,present},desktops.createNamespace=false,desktops.namespace=private-desktops",
  );
  await upgrade("private");
  const { items } = await get("secrets", "--namespace=private-desktops");
  expect(items.map(({ metadata, data }) => [metadata.name, atob(data.of)])).toEqual([
    ["copied", "private"],
    ["present", "private-desktops"],
  ]);
  expect((await poolVariables("private")).MISHAP_POD_PULL_SECRETS).toBe("copied,present");
});

test("a release of 0.1.0 upgrades with its own values, and then turns to pods", async () => {
  await install("old", releasedChart, "--set=image.repository=registry.example/mishap");
  const secrets = async (): Promise<unknown> =>
    (await get("secrets", "--namespace=old", "--selector=owner!=helm")).items.map(({ data }) => data);
  const before = await secrets();
  await upgrade("old");
  expect(await poolVariables("old")).toMatchObject({ MISHAP_DESKTOP: "none" });
  expect((await get("namespaces", "--selector=app.kubernetes.io/instance=old")).items).toEqual([]);

  await upgrade("old", "--set=vmPool.desktop=pod");
  const variables = await poolVariables("old");
  expect(variables).toMatchObject({
    MISHAP_DESKTOP: "pod",
    MISHAP_POD_IMAGE: "registry.example/mishap-desktop:0.1.0",
    MISHAP_POD_APPS_IMAGE: "registry.example/mishap-desktop:0.1.0-apps",
  });
  expect(Object.keys(variables).filter((name) => name.startsWith("MISHAP_POD_"))).toHaveLength(4);
  expect((await get("rolebindings", `--namespace=${variables.MISHAP_POD_NAMESPACE}`)).items).toHaveLength(1);

  await upgrade("old", "--set=desktops.max=3");
  expect(await poolVariables("old")).toEqual({ ...variables, MISHAP_POD_MAX_DESKTOPS: "3" });
  expect(await secrets()).toEqual(before);
});

test.for([
  ["vmPool.desktop=none", "none"],
  ["vmPool.desktop=ec2", "ec2"],
  ["vmPool.desktop=attached", "attached"],
  ["env.MISHAP_DESKTOP=ec2", "ec2"],
  ["env.MISHAP_DESKTOP=pod,vmPool.env.MISHAP_DESKTOP=docker", "docker"],
  ["vmPool.desktop=ec2\\,pod", "ec2,pod"],
  ["vmPool.desktop=none,vmPool.env.MISHAP_DESKTOP=ec2\\, pod", "ec2, pod"],
])("with %s the providers are %s, and pods' parts are made only for pods", async ([values, providers]) => {
  expect((await renderedVariables(`--set=${values}`)).MISHAP_DESKTOP).toBe(providers);
  const text = JSON.stringify(await renderChart(`--set=${values}`));
  for (const part of ['"Namespace"', '"Role"', "MISHAP_POD_", '"automountServiceAccountToken":true'])
    expect(text.includes(part), part).toBe(providers.includes("pod"));
});

test("each value reaches vm-pool, and a large number keeps its digits", async () => {
  const values = {
    namespace: "screens",
    image: { repository: "own", tag: "2", pullPolicy: "Never", pullSecrets: ["a", "b"] },
    apps: ["os", "gimp"],
    max: 1_000_000,
    warm: 2,
    requests: { cpu: 0.5, memory: 2_000_000_000 },
    memoryMb: 2_000_000,
    diskMb: 3_000_000,
    processes: 4_000_000,
    runtimeClassName: "kata",
    priorityClassName: "low",
    nodeSelector: { pool: "desktops" },
    tolerations: [{ key: "spot", tolerationSeconds: 5_000_000 }],
    expirySeconds: 3600,
    lifetimeMinutes: 600,
  };
  expect(await renderedVariables(`--set-json=desktops=${JSON.stringify(values)}`)).toMatchObject({
    MISHAP_POD_NAMESPACE: "screens",
    MISHAP_POD_IMAGE: "own:2",
    MISHAP_POD_PULL_POLICY: "Never",
    MISHAP_POD_PULL_SECRETS: "a,b",
    MISHAP_POD_APPS: "os,gimp",
    MISHAP_POD_MAX_DESKTOPS: "1000000",
    MISHAP_POD_WARM: "2",
    MISHAP_POD_REQUESTS: '{"cpu":"0.5","memory":"2000000000"}',
    MISHAP_POD_MEMORY_MB: "2000000",
    MISHAP_POD_DISK_MB: "3000000",
    MISHAP_POD_PROCESSES: "4000000",
    MISHAP_POD_RUNTIME_CLASS: "kata",
    MISHAP_POD_PRIORITY_CLASS: "low",
    MISHAP_POD_NODE_SELECTOR: '{"pool":"desktops"}',
    MISHAP_POD_TOLERATIONS: '[{"key":"spot","tolerationSeconds":5000000}]',
    MISHAP_POD_EXPIRY_MS: "3600000",
    MISHAP_POD_LIFETIME_MINUTES: "600",
  });
});

test("the desktops' image takes the services' tag, and not their digest", async () => {
  const { MISHAP_POD_IMAGE } = await renderedVariables(`--set=image.tag=1.2@sha256:${"0".repeat(64)}`);
  expect(MISHAP_POD_IMAGE).toBe("mishap-desktop:1.2");
});

test.for([
  ["image.tag=1.2", "mishap-desktop:1.2-apps"],
  ["desktops.image.repository=own,desktops.image.tag=v2-apps", "own:v2-apps"],
  [`desktops.image.tag=v2@sha256:${"0".repeat(64)}`, "mishap-desktop:v2-apps"],
  ["desktops.appsImage.repository=large,desktops.appsImage.tag=v3", "large:v3"],
  ["desktops.appsImage.enabled=false", undefined],
])("with %s the larger image is %s", async ([values, image]) => {
  expect((await renderedVariables(`--set=${values}`)).MISHAP_POD_APPS_IMAGE).toBe(image);
});

test("two cores hold the services, three runners, four desktops and a rolling upgrade", async () => {
  const READER_MILLICORES = 25;
  const objects = await renderChart("--set=agentRunner.replicas=3");
  const { cpu } = JSON.parse((await renderedVariables()).MISHAP_POD_REQUESTS);
  let millicores = 4 * (Number.parseInt(cpu, 10) + READER_MILLICORES);
  for (const { kind, spec } of objects.filter(({ spec }) => spec?.template)) {
    const pods = kind === "Deployment" ? spec.replicas + 1 : 1;
    for (const { resources } of spec.template.spec.containers)
      millicores += pods * Number.parseInt(resources.requests.cpu, 10);
  }
  expect(millicores).toBeLessThanOrEqual(2000);
});
