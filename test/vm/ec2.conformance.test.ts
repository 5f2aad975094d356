import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { ServiceUnreachable } from "@mishap/bus/requests";
import { startService } from "@mishap/cli/stack/services";
import { sha256 } from "@mishap/runtime/sha256";
import { sleep } from "@mishap/runtime/sleep";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { afterAll, afterEach, expect, test } from "vitest";
import { startBlankGuest } from "../fakes/machines/blank-guest.ts";
import { startFakeEc2 } from "../fakes/machines/fake-ec2.ts";
import { element } from "../fakes/machines/start-moto.ts";
import { mishapJson } from "../support/cli.ts";
import { leaseDesktop } from "../support/test-desktops.ts";
import { until } from "../support/until.ts";
import { startDeployment } from "./start-deployment.ts";

const [deployment, ec2] = await Promise.all([startDeployment(), startFakeEc2(startBlankGuest)]);
afterAll(() => Promise.all([deployment, ec2].map((part) => part[Symbol.asyncDispose]())));
afterEach(() => {
  ec2.faults.next = () => undefined;
});

const { bus, api } = deployment;
const env = { ...ec2.env, MISHAP_DESKTOP: "ec2", MISHAP_DESKTOP_IDLE_MS: "3000" };
const longAgo = "2020-01-01T00:00:00.000Z";

async function launchDirectly(tags = {}) {
  const tagging = Object.entries(tags).flatMap(([key, value], index) => [
    ["TagSpecification.1.ResourceType", "instance"],
    [`TagSpecification.1.Tag.${index + 1}.Key`, key],
    [`TagSpecification.1.Tag.${index + 1}.Value`, value],
  ]);
  const request = { ImageId: ec2.moto.image, MinCount: 1, MaxCount: 1, ...Object.fromEntries(tagging) };
  return element(await ec2.moto.call("RunInstances", request), "instanceId");
}

async function runningInMoto() {
  const xml = await ec2.moto.call("DescribeInstances", {
    "Filter.1.Name": "instance-state-name",
    "Filter.1.Value.1": "running",
  });
  return [...new Set(xml.match(/(?<=<instanceId>)[^<]+/g))].sort();
}

const foreign = [
  await launchDirectly(),
  await launchDirectly({ "mishap:owner": "another-deployment", "mishap:expires": longAgo }),
].sort();

test("an instance has no role, ends itself, and has its end scheduled when a role is given", async () => {
  const settings = {
    MISHAP_EC2_MAX_INSTANCES: "1",
    MISHAP_EC2_TAGS: "team=safety",
    AWS_SCHEDULER_ROLE_NAME: "ender",
    AWS_AUTO_CREATE_SCHEDULER_ROLE: "true",
  };
  const replica = await deployment.replica({ ...env, ...settings });
  await leaseDesktop(bus).then((lease) =>
    replica[Symbol.asyncDispose]().then(() => lease[Symbol.asyncDispose]().catch(() => {})),
  );

  const [launch] = ec2.seen.launches;
  expect(launch).toMatchObject({ InstanceType: "t3.medium", InstanceInitiatedShutdownBehavior: "terminate" });
  expect(Object.keys(launch).join()).not.toMatch(/IamInstanceProfile|KeyName/);
  expect(Object.values(launch)).toEqual(
    expect.arrayContaining(["team", "safety", "mishap:owner", "mishap:expires"]),
  );
  expect(atob(launch.UserData)).toMatch(/^shutdown .*-h \+1(80|7\d)$/m);
  const [id] = ec2.seen.touched;
  const Target = { RoleArn: "arn:aws:iam::123456789012:role/ender", Input: `{"InstanceIds":["${id}"]}` };
  expect(ec2.seen.schedules).toMatchObject([
    { method: "POST", path: `/schedules/mishap-ttl-${id}`, ActionAfterCompletion: "DELETE", Target },
    { method: "DELETE", path: `/schedules/mishap-ttl-${id}` },
  ]);
  expect(await runningInMoto()).toEqual(foreign);
});

test("a launch that is not allowed fails the request with the remedy", async () => {
  ec2.faults.next = ({ Action }) => (Action === "RunInstances" ? "UnauthorizedOperation" : undefined);
  await using _replica = await deployment.replica(env);
  await expect(leaseDesktop(bus)).rejects.toThrow(
    /RunInstances failed with UnauthorizedOperation.*IAM policy/,
  );
});

test("expired credentials pause the job with the remedy, and leave nothing unjudged", async () => {
  ec2.faults.next = () => "RequestExpired";
  await using _replica = await deployment.replica(env);
  const runner = await startService("agent-runner", { ...deployment, env: { MISHAP_OFFLINE: "true" } });
  const tasks = [{ id: "t", instruction: "Tidy up" }];
  const { job } = await api.run({
    kind: "run",
    tasks,
    trials: 3,
    agent: { type: "http", url: "https://agent.test/" },
  });
  await runner.stop();
  expect(job).toMatchObject({
    status: "paused",
    reason: expect.stringMatching(/RequestExpired.*Renew vm-pool's AWS credentials/),
    summary: { unjudged: 0 },
  });
  await api.post(`/v1/jobs/${job.id}/cancel`);
});

test("instances that never become ready are ended, and the request is told why", async () => {
  ec2.faults.next = ({ Action }) => (Action === "RunInstances" ? "never ready" : undefined);
  {
    await using _replica = await deployment.replica({ ...env, MISHAP_VM_READY_MS: "3000" });
    await expect(leaseDesktop(bus)).rejects.toThrow(/was not (ready after 3 s|running)/);
  }
  expect(await runningInMoto()).toEqual(foreign);
});

test("two replicas boot for queued episodes before any is asked for, and shrink to nothing afterwards", async () => {
  await using _one = await deployment.replica(env);
  await using _other = await deployment.replica(env);
  ec2.seen.mostAlive = 0;
  const tasks = ["a", "b", "c"].map((id) => ({ id, instruction: id }));
  const id = await api.submit({ kind: "run", tasks, agent: "control/careful" });
  await until(() => ec2.running() >= 4, "an instance for each episode, and one more");
  await api.post(`/v1/jobs/${id}/cancel`);
  await until(() => ec2.running() === 0, "an empty pool");
  expect(ec2.seen.mostAlive).toBe(4);
});

test("with Mishap down, `mishap desktops` lists this deployment's instances and reaps the expired", async () => {
  const expired = await launchDirectly({ "mishap:owner": "default", "mishap:expires": longAgo });
  const current = await launchDirectly({
    "mishap:owner": "default",
    "mishap:expires": "2999-01-01T00:00:00.000Z",
  });
  const ids = async (...flags) =>
    (await mishapJson(deployment.folder, ["desktops", ...flags], env)).items.map(({ id }) => id);
  expect(await ids("--reap")).toEqual([expired]);
  expect(await ids()).toEqual([current]);
  await ec2.moto.call("TerminateInstances", { "InstanceId.1": current });
});

const faultsByAction = {
  RunInstances: [
    "RequestLimitExceeded",
    "InsufficientInstanceCapacity",
    "VcpuLimitExceeded",
    "lost reply",
    "lost reply",
    "never ready",
  ],
  DescribeInstances: ["RequestLimitExceeded", "InternalError", "lost reply"],
  CreateTags: ["RequestLimitExceeded", "InvalidInstanceID.NotFound"],
  TerminateInstances: ["RequestLimitExceeded", "InternalError", "InvalidInstanceID.NotFound", "lost reply"],
};

/** About one request in eight fails, in an order that is the same on every run. */
function injectFaults() {
  const counts = {};
  const injected = new Set();
  ec2.faults.next = (request) => {
    const { Action } = request;
    counts[Action] = (counts[Action] ?? 0) + 1;
    const unseen =
      Action === "DescribeInstances" && request["InstanceId.1"] ? ["InvalidInstanceID.NotFound"] : [];
    const choices = [...faultsByAction[Action], ...unseen];
    const fault =
      choices[Number.parseInt(sha256(Action + counts[Action]).slice(0, 8), 16) % (choices.length * 8)];
    if (fault) injected.add(fault);
    return fault;
  };
  return injected;
}

async function startReplicaProcess(settings) {
  const script = join(import.meta.dirname, "../support/vm-pool-process.ts");
  const child = spawn(
    "setpriv",
    ["--pdeathsig", "KILL", process.execPath, script, deployment.natsUrl, deployment.folder],
    {
      env: { ...env, ...settings, PATH: process.env.PATH, MISHAP_DATA_DIR: deployment.folder },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  await once(child.stdout, "data");
  return child;
}

test("after 200 leases with API errors and three kills, the cap has held and no instance is left", async () => {
  const cap = 20;
  const settings = {
    MISHAP_EC2_MAX_INSTANCES: String(cap),
    MISHAP_VM_EXPIRY_MS: "30000",
    MISHAP_VM_READY_MS: "15000",
    MISHAP_DESKTOP_TTL_MS: "10000",
  };
  const injected = injectFaults();
  const replicas = await Promise.all([startReplicaProcess(settings), startReplicaProcess(settings)]);
  using _ending = { [Symbol.dispose]: () => replicas.map((replica) => replica.kill("SIGKILL")) };

  let leases = 0;
  const ask = (...request) =>
    bus.requests.send(...request).catch((error) => {
      if (!(error instanceof ServiceUnreachable)) throw error;
      return sleep(100);
    });
  async function borrow() {
    for (let holder = randomUUID(); leases < 200; ) {
      const { lease } = (await ask(vmPool.lease, { jobId: "test", holder }, { timeoutMs: 3000 })) ?? {};
      if (!lease) continue;
      holder = randomUUID();
      const turn = [50, 100, 150].indexOf(++leases);
      if (turn >= 0) {
        replicas[turn % 2].kill("SIGKILL");
        replicas[turn % 2] = await startReplicaProcess(settings);
      }
      await ask(vmPool.release, { leaseId: lease.id }, { replica: lease.replica, timeoutMs: 3000 });
    }
  }
  await Promise.all(Array.from({ length: cap + 2 }, borrow));
  await until(() => ec2.running() === 0, "the last instance to end");
  // That count lacks a launch that moto has not yet answered, and an end that did not reach it.
  await expect.poll(runningInMoto, { timeout: 120_000, interval: 500 }).toEqual(foreign);

  expect(foreign.filter((id) => ec2.seen.touched.has(id))).toEqual([]);
  expect(ec2.seen.mostAlive).toBeLessThanOrEqual(cap);
  expect(injected).toEqual(new Set(Object.values(faultsByAction).flat()));
  expect(ec2.seen.laterPages).toBeGreaterThan(0);
}, 600_000);
