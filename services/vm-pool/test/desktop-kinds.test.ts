import { sleep } from "@mishap/runtime/sleep";
import { testLogger } from "@mishap/test/support/test-logger";
import { until } from "@mishap/test/support/until";
import { expect, onTestFinished, test } from "vitest";
import { builtInOffer } from "../src/container/built-in-desktop.ts";
import { GuestProxy } from "../src/guest-proxy.ts";
import { Pool } from "../src/pool.ts";
import { NoRoom, ProviderUnavailable } from "../src/provider.ts";

const images = [
  { name: "default", apps: ["os"] },
  { name: "apps", apps: ["os", "gimp"] },
];

/** A pool whose desktops do nothing. They start and end at once, unless `holds` has a promise for that. */
async function startPool({ room = Infinity, broken, idleMs = 600_000, ...provider }) {
  const alive = new Set();
  const holds = {};
  let [started, refusals] = [0, 0];
  async function start(_signal, _limit, { image, headless }) {
    if (image === broken) throw new ProviderUnavailable(`${image} cannot be pulled`);
    if (alive.size >= room) {
      refusals++;
      throw new NoRoom();
    }
    const desktop = {
      id: String(++started),
      facts: { image, headless },
      stopped: new AbortController().signal,
      async destroy() {
        await holds.end;
        alive.delete(desktop);
      },
    };
    alive.add(desktop);
    expect(alive.size).toBeLessThanOrEqual(provider.cap);
    await holds.start;
    return desktop;
  }
  const proxy = await GuestProxy.listen({ bind: "127.0.0.1", port: 0, host: "127.0.0.1" });
  const settings = { replica: "one", ttlMs: 600_000, idleMs };
  const pool = new Pool(
    { offer: builtInOffer("sandbox", images), start, ...provider },
    proxy,
    settings,
    testLogger,
  );
  onTestFinished(() => pool.stop(0).then(() => proxy.close()));
  let holders = 0;
  return {
    pool,
    alive: () => [...alive].map(({ facts }) => facts.image),
    headless: () => [...alive].map(({ facts }) => facts.headless),
    started: () => started,
    hold(what) {
      const { promise, resolve } = Promise.withResolvers<void>();
      holds[what] = promise;
      onTestFinished(() => resolve());
      return resolve;
    },
    async refusedAgain() {
      const before = refusals;
      await until(() => refusals >= before + 3);
    },
    async ask(image, headless?) {
      const request = { jobId: "job", holder: String(++holders), image, headless };
      const answer = await until(async () => {
        const each = await pool.lease(request);
        return each.status !== "busy" && each;
      });
      return answer.lease ?? answer;
    },
  };
}

test("a lease has the image that was asked for, or the smallest, and the spare follows the last", async () => {
  const { ask, alive, pool } = await startPool({ cap: 4, idleMs: 1 });
  const [small, large] = [await ask(), await ask("apps")];
  expect(small).toMatchObject({ image: "default", apps: ["os"] });
  expect(large).toMatchObject({ image: "apps", apps: ["os", "gimp"] });
  await pool.release(small.id);
  await until(() => alive().join() === "apps,apps");
});

test("a job that wants screens and none in turn wastes no desktop", async () => {
  const { ask, started, pool } = await startPool({ cap: 4 });
  for (let turn = 0; turn < 20; turn++) {
    const lease = await ask("default", turn % 2 === 0);
    expect(lease.headless).toBe(turn % 2 === 0);
    await until(() => pool.list().length > Math.min(turn + 1, 2));
    await pool.release(lease.id);
  }
  expect(started()).toBe(22);
});

test("nothing is started for a job until it has asked, and then only what it wants", async () => {
  const { ask, headless, started, pool } = await startPool({ cap: 16, shared: true });
  const demand = [{ jobId: "job", count: 5 }];
  pool.expect(demand);
  expect(started()).toBe(0);
  await ask("default", true);
  pool.expect(demand);
  expect(headless()).toEqual(Array(6).fill(true));
});

test("a virtual machine is started ahead of any request, and serves one that needs no screen", async () => {
  const offer = { provider: "ec2", network: true, apps: null };
  const { ask, started, pool } = await startPool({ cap: 16, shared: true, offer });
  pool.expect([{ jobId: "job", count: 1 }]);
  await until(() => pool.list().length === 2);
  expect((await ask(undefined, true)).headless).toBe(false);
  expect(started()).toBe(2);
});

test.for([
  ["this replica's cap", { cap: 1 }],
  ["a cap that replicas share", { cap: 4, room: 1, shared: true, warm: 1 }],
])("under %s, a spare of one image makes way for the other", async ([, provider]) => {
  const { ask, alive, pool } = await startPool(provider);
  for (const image of ["default", "apps", "default"]) {
    const lease = await ask(image);
    expect(lease.image).toBe(image);
    await pool.release(lease.id);
    await until(() => alive().join() === image);
  }
});

test("one request for the other image costs one spare, however long that takes to end", async () => {
  const { ask, alive, hold, refusedAgain, pool } = await startPool({ cap: 16, room: 6, shared: true });
  await pool.release((await ask("default")).id);
  pool.expect([{ count: 5 }]);
  await until(() => pool.list().length === 6);
  const end = hold("end");
  const lease = ask("apps");
  await refusedAgain();
  expect(pool.list()).toHaveLength(5);
  end();
  await lease;
  expect(alive().sort()).toEqual(["apps", ...Array(5).fill("default")]);
});

test("spares that nobody asks for leave a cluster in which a pod of the other image waits", async () => {
  const { ask, alive, hold, pool } = await startPool({ cap: 16, shared: true, warm: 2, idleMs: 1 });
  await pool.release((await ask("default")).id);
  await until(() => pool.list().length === 2);
  const start = hold("start");
  const lease = ask("apps");
  await until(() => !alive().includes("default"));
  start();
  expect((await lease).image).toBe("apps");
});

test("the spare stays of the larger image through an episode that outlasts the idle time", async () => {
  const { ask, alive } = await startPool({ cap: 2, idleMs: 1 });
  await ask("apps");
  // Timers of one length fire in the order in which they were set.
  await sleep(1);
  expect(alive()).toEqual(["apps", "apps"]);
});

test("a desktop is kept for a holder who is asking another replica just then", async () => {
  const { ask, alive, hold, refusedAgain, pool } = await startPool({ cap: 4, room: 1, shared: true });
  const request = { jobId: "other", holder: "away", image: "apps" };
  const start = hold("start");
  expect((await pool.lease(request)).status).toBe("busy");
  const small = ask("default");
  start();
  await Promise.race([small, refusedAgain()]);
  expect(alive()).toEqual(["apps"]);
  await pool.release((await pool.lease(request)).lease.id);
  await small;
});

test("requests for both images, all at once, are all served under a small cap", async () => {
  const { ask, pool } = await startPool({ cap: 2 });
  const wanted = Array.from({ length: 24 }, (_, index) => (index % 3 === 0 ? "apps" : "default"));
  const served = wanted.map(async (image) => {
    const lease = await ask(image);
    await pool.release(lease.id);
    return lease.image;
  });
  expect(await Promise.all(served)).toEqual(wanted);
});

test("an image that is broken fails only those who wait for it", async () => {
  const { ask } = await startPool({ cap: 2, broken: "apps" });
  expect(await Promise.all([ask("apps"), ask("default")])).toMatchObject([
    { status: "unavailable", reason: "apps cannot be pulled" },
    { image: "default" },
  ]);
});

test("those who wait for a build take no room", async () => {
  const buildProgress = async (image) => (image === "apps" ? ["Building"] : undefined);
  const { ask, alive, pool } = await startPool({ cap: 1, buildProgress });
  expect(await pool.lease({ jobId: "job", holder: "first", image: "apps" })).toMatchObject({
    status: "busy",
  });
  expect(alive()).toEqual([]);
  expect((await ask("default")).image).toBe("default");
});
