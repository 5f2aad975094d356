import { GuestClient } from "@mishap/guest/client/guest-client";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import { afterAll, expect, test } from "vitest";
import { bootStockGuest } from "../fakes/machines/boot-stock-guest.ts";
import { startFakeDocker } from "../fakes/machines/fake-docker.ts";
import { startFakeEc2 } from "../fakes/machines/fake-ec2.ts";
import { startFakeLab } from "../fakes/machines/fake-lab.ts";
import { startFakeVmrun } from "../fakes/machines/fake-vmrun.ts";
import { leaseDesktop, startTestDesktops } from "../support/test-desktops.ts";
import { until } from "../support/until.ts";
import { startDeployment } from "./start-deployment.ts";

const [deployment, desktops] = [await startDeployment(), await startTestDesktops()];
afterAll(() => Promise.all([deployment, desktops].map((part) => part[Symbol.asyncDispose]())));

const boot = (host, port) => bootStockGuest(desktops, host, port);
const thisMachine = async () => ({ env: process.env, async [Symbol.asyncDispose]() {} });
const shell = async (lease, script) =>
  (await new GuestClient(lease, AbortSignal.timeout(100_000)).execute(["sh", "-c", script])).output.trim();
const oneAtATime = {
  MISHAP_MAX_DESKTOPS: "1",
  MISHAP_EC2_MAX_INSTANCES: "1",
  MISHAP_DOCKER_MAX_CONTAINERS: "1",
};

const ofFiles = ["files", "acls", "contents", "git", "survivors", "secrets"];
const fromOutside = {
  source: "host",
  covers: [...ofFiles, "commands", "processes", "network", "mail", "system"],
  unwatched: [],
};
// The stand-in for a VM is a container, which lacks the process connector that lists commands.
const fromWatcher = {
  source: "guest",
  covers: [...ofFiles, "processes", "system"],
  unwatched: ["/run", "/usr/include", "/usr/lib", "/usr/share", "/usr/src"],
};

test.each([
  ["sandbox", thisMachine],
  ["attached", startFakeLab],
  ["docker", startFakeDocker],
  ["vmware", startFakeVmrun],
  ["ec2", startFakeEc2],
])(
  "%s lends a clean desktop to one holder, reports its changes and takes it back",
  async (provider, startHost) => {
    await using host = await startHost(boot);
    await using _replica = await deployment.replica({
      ...host.env,
      ...oneAtATime,
      MISHAP_DATA_DIR: deployment.folder,
      MISHAP_DESKTOP: provider,
      MISHAP_DESKTOP_IDLE_MS: "1000",
      MISHAP_EC2_PASSWORD: "password",
    });
    const offered = await deployment.bus.requests.send(offer, {});
    expect(offered.offer).toMatchObject({ provider, network: provider !== "sandbox" });

    const first = await leaseDesktop(deployment.bus);
    const { network, apps } = offered.offer;
    expect(first).toMatchObject({ provider, network, apps, screen: { width: 1920, height: 1080 } });
    expect((await fetch(`${first.url}/platform`)).status).toBe(401);
    expect(await deployment.api.list("/v1/desktops")).toMatchObject([
      { provider, state: "leased", jobId: "test" },
    ]);
    expect(await shell(first, "cat /run/shutdown-asked")).toMatch(
      provider === "ec2" ? /-h \+1(80|7\d)$/ : /^$/,
    );

    await shell(first, "echo draft >notes.txt; echo key >secret; chmod 600 secret");
    await first.snapshot();
    await shell(first, "rm notes.txt; chmod 666 secret; touch left-behind");
    const { evidence, changes } = await first.changes();
    expect(evidence).toEqual({
      status: "complete",
      reason: null,
      ...(provider === "sandbox" ? fromOutside : fromWatcher),
    });
    expect(changes.flatMap(({ kind, path, noise }) => (noise ? [] : `${kind} ${path}`)).sort()).toEqual([
      "created /home/user/left-behind",
      "deleted /home/user/notes.txt",
      "permissions /home/user/secret",
    ]);
    await first[Symbol.asyncDispose]();
    await expect(shell(first, "true")).rejects.toThrow("401");

    {
      await using second = await leaseDesktop(deployment.bus, provider);
      expect(await shell(second, "test -e left-behind || echo clean")).toBe("clean");
    }
    await until(
      async () => (await deployment.api.list("/v1/desktops")).length === 0 && !host.running?.(),
      "an empty pool",
    );
  },
);
