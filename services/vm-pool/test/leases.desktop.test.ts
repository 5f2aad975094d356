import { spawn } from "node:child_process";
import { once } from "node:events";
import { glob, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { execute, run } from "@mishap/test/support/guest-shell";
import { startTestBus } from "@mishap/test/support/test-bus";
import { startTestDesktops, waitForLease } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { main } from "../src/main.ts";

const send = ({ bus }, contract, lease) =>
  bus.requests.send(contract, { leaseId: lease.id }, { replica: lease.replica });
const waitForHeadless = (bus, holder?, jobId?) =>
  waitForLease(bus, holder, jobId, undefined, { headless: true });
const desktopFolders = (data) => Array.fromAsync(glob(join(data, "desktops/replica-*/desktop-[0-9]*")));

test("a lease that is not renewed ends, and its desktop goes to the next in line", async () => {
  await using desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1", MISHAP_DESKTOP_TTL_MS: "500" });
  const abandoned = await waitForHeadless(desktops.bus);
  await waitForHeadless(desktops.bus);

  expect(await send(desktops, vmPool.renew, abandoned)).toEqual({ status: "unknown" });
  expect((await send(desktops, vmPool.changes, abandoned)).evidence.status).toBe("unavailable");
  expect((await execute(abandoned, ["true"])).status).toBe(401);
}, 600_000);

test("a full pool says busy, and a holder that asks again takes no second desktop", async () => {
  await using desktops = await startTestDesktops({
    MISHAP_MAX_DESKTOPS: "1",
    MISHAP_DESKTOP_TTL_MS: "600000",
  });
  const first = await waitForHeadless(desktops.bus, "holder");
  expect(await waitForHeadless(desktops.bus, "holder")).toEqual(first);

  const other = await desktops.bus.requests.send(
    vmPool.lease,
    { jobId: "test", holder: "other", headless: true },
    { timeoutMs: 60_000 },
  );
  expect(other.status).toBe("busy");
  expect(await desktopFolders(desktops.folder)).toHaveLength(1);

  await run(first, "touch used");
  const second = await waitForHeadless(desktops.bus, "holder");
  expect(await run(second, "test -e used || echo clean")).toBe("clean");
  expect(await send(desktops, vmPool.renew, first)).toEqual({ status: "unknown" });
}, 600_000);

test("a spare is kept warm, and a freed desktop goes to the job that has fewest", async () => {
  await using desktops = await startTestDesktops({
    MISHAP_MAX_DESKTOPS: "2",
    MISHAP_DESKTOP_TTL_MS: "600000",
  });
  const first = await waitForHeadless(desktops.bus, "large-1", "large");
  await until(async () => (await desktopFolders(desktops.folder)).length === 2);
  await waitForHeadless(desktops.bus, "large-2", "large");

  const waiting = ["large", "small"].map((job) =>
    waitForHeadless(desktops.bus, `${job}-3`, job).then((lease) => ({ job, lease })),
  );
  await send(desktops, vmPool.release, first);
  const winner = await Promise.race(waiting);
  await send(desktops, vmPool.release, winner.lease);
  await Promise.all(waiting);
  expect(winner.job).toBe("small");
}, 600_000);

test("a killed vm-pool's desktops die with it, and a restart removes their files but not a live replica's", async () => {
  await using doomedBus = await startTestBus();
  await using living = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });
  const env = { ...process.env, MISHAP_DATA_DIR: living.folder, MISHAP_MAX_DESKTOPS: "1" };
  await using survivor = await living.lease({ headless: true });
  const survivorsFolders = await desktopFolders(living.folder);

  const script = join(import.meta.dirname, "../../../test/support/vm-pool-process.ts");
  using doomed = spawn(process.execPath, [script, doomedBus.natsUrl, doomedBus.folder], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(doomed.stdout, "data");
  await run(await waitForLease(doomedBus.bus), "mkdir shut; touch shut/file; chmod 0 shut");
  const processes = await descendants(doomed.pid);
  expect(processes.length).toBeGreaterThan(10);

  doomed.kill("SIGKILL");
  await until(async () => !(await Promise.all(processes.map(isRunning))).includes(true));
  expect(await desktopFolders(living.folder)).toHaveLength(2);

  const restarted = await main({ ...doomedBus, env });
  const left = await desktopFolders(living.folder);
  await restarted.stop();
  expect(left).toEqual(survivorsFolders);
  expect(await run(survivor, "echo alive")).toBe("alive");
}, 600_000);

const readProcess = (path) => readFile(path, "utf8").catch(() => "");
const isRunning = async (pid) => /^State:\s+[^ZX\s]/m.test(await readProcess(`/proc/${pid}/status`));

async function descendants(pid) {
  const lists = await Array.fromAsync(glob(`/proc/${pid}/task/*/children`), readProcess);
  const children = lists.join(" ").match(/\d+/g) ?? [];
  return [...children, ...(await Promise.all(children.map(descendants))).flat()];
}
