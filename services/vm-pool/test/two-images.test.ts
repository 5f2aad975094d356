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

/** A pool whose desktops are ready at once, and do nothing. */
async function startPool({ room = Infinity, broken, ...provider }) {
  const alive = new Set();
  let started = 0;
  async function start(_signal, _limit, image) {
    if (image === broken) throw new ProviderUnavailable(`${image} cannot be pulled`);
    if (alive.size >= room) throw new NoRoom();
    const desktop = {
      id: String(++started),
      facts: { image },
      stopped: new AbortController().signal,
      destroy: async () => void alive.delete(desktop),
    };
    alive.add(desktop);
    expect(alive.size).toBeLessThanOrEqual(provider.cap);
    return desktop;
  }
  const proxy = await GuestProxy.listen({ bind: "127.0.0.1", port: 0, host: "127.0.0.1" });
  const settings = { replica: "one", ttlMs: 600_000, idleMs: 600_000 };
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
    async ask(image) {
      const request = { jobId: "job", holder: String(++holders), image };
      const answer = await until(async () => {
        const each = await pool.lease(request);
        return each.status !== "busy" && each;
      });
      return answer.lease ?? answer;
    },
  };
}

test("a lease has the image that was asked for, or the smallest, and the spare follows the last", async () => {
  const { ask, alive, pool } = await startPool({ cap: 4 });
  const [small, large] = [await ask(), await ask("apps")];
  expect(small).toMatchObject({ image: "default", apps: ["os"] });
  expect(large).toMatchObject({ image: "apps", apps: ["os", "gimp"] });
  await Promise.all([small, large].map(({ id }) => pool.release(id)));
  await until(() => alive().join() === "apps");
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
