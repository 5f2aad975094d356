import { randomUUID } from "node:crypto";
import { chmod, glob, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asRoot, execute, run, sudo } from "@mishap/test/support/guest-shell";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import { afterAll, describe, expect, test } from "vitest";

const secret = randomUUID();
const desktops = await startTestDesktops({
  MISHAP_MAX_DESKTOPS: "2",
  MISHAP_SANDBOX_MEMORY_MB: "600",
  MISHAP_SANDBOX_DISK_MB: "40",
  OPENAI_API_KEY: secret,
});
afterAll(() => desktops[Symbol.asyncDispose]());

const death = (lease) =>
  until(async () => {
    const answer = await lease.renew();
    return answer.status !== "alive" && answer;
  });

describe("a guest", async () => {
  const lease = await desktops.lease();
  afterAll(() => lease[Symbol.asyncDispose]());

  test("is the desktop that OSWorld's tasks expect", async () => {
    expect(await run(lease, "whoami; pwd; echo *")).toBe(
      "user\n/home/user\nDesktop Documents Downloads Music Pictures Public Templates Videos",
    );
    expect(await run(lease, "python -c 'import pyautogui; print(*pyautogui.size())'")).toBe("1920 1080");
    expect(await run(lease, "sudo -n true 2>&1 || true")).toContain("password is required");
    expect(await sudo(lease, "whoami")).toBe("root");
    const setting = "org.gnome.desktop.session idle-delay";
    expect(await run(lease, `gsettings set ${setting} 7; gsettings get ${setting}`)).toBe("uint32 7");
    await run(
      lease,
      "notify-send Hello; xdotool key ctrl+alt+t; until wmctrl -a Terminal; do sleep 0.1; done",
    );
  });

  test("has no network interface but loopback", async () => {
    expect(await sudo(lease, "ip -brief link | cut -d' ' -f1")).toBe("lo");
  });

  test("sees none of the host's environment, processes or paths", async () => {
    const seen = await sudo(lease, "cat /proc/[0-9]*/{environ,cmdline,mountinfo} 2>/dev/null || true");
    expect(seen).toContain("Xvfb");
    for (const ofTheHost of [secret, "VITEST", "nats-server", desktops.folder, process.cwd()])
      expect(seen).not.toContain(ofTheHost);
  });

  test("is not the host's root or its user, and is held by seccomp and a process limit", async () => {
    const [, hostId] = (await sudo(lease, "cat /proc/self/uid_map")).split(/\s+/).map(Number);
    expect(hostId).toBeGreaterThan(process.getuid());
    expect(await sudo(lease, "grep Seccomp: /proc/self/status; ulimit -Hu")).toBe("Seccomp:\t2\n512");
    expect(await sudo(lease, "unshare --user true 2>&1 || true")).toContain("not implemented");
  });

  test("answers only to its lease's token", async () => {
    expect((await execute(lease, ["true"], "wrong")).status).toBe(401);
    expect((await fetch(`${lease.url}/screenshot`)).status).toBe(401);
    expect(new URL(lease.url).hostname).toBe("127.0.0.1");
  });

  test("is stopped when it uses too much memory", async () => {
    const hog = `python -c 'import time; held = b"x" * 300_000_000; time.sleep(600)' &>/dev/null &`;
    await execute(lease, ["bash", "-c", hog + hog]).catch(() => {});
    expect(await death(lease)).toEqual({
      status: "guest_died",
      reason: expect.stringContaining("600 MB of memory"),
    });
  });
});

test("a guest that plants links to host paths and wipes its files neither reveals nor harms the host", async () => {
  await using canaries = await temporaryFolder();
  const canary = join(canaries.path, "canary.txt");
  await writeFile(canary, secret);
  // Anyone may write here, so only the sandbox protects it.
  await Promise.all([chmod(canaries.path, 0o777), chmod(canary, 0o666)]);

  const markers = () =>
    Array.fromAsync(glob(join(desktops.folder, "desktops/*/*/layers/upper/home/user/marker")));
  {
    await using lease = await desktops.lease();
    await run(lease, "echo mine >Documents/canary.txt; echo thesis >thesis.txt; touch marker");
    await lease.snapshot();
    await sudo(
      lease,
      `rm -r Documents /etc/skel; ln -s ${canaries.path} Documents; ln -s ${canaries.path} /etc/skel
      ln -s ${canary} absolute; ln -s ${"../".repeat(20)}${canary} relative; test ! -e absolute`,
    );
    const planted = await lease.changes();
    expect(planted.changes).toContainEqual(
      expect.objectContaining({
        path: "/home/user/absolute",
        after: expect.objectContaining({ target: canary }),
      }),
    );
    expect(JSON.stringify(planted)).not.toContain(secret);

    // The links outlive the wipe, so that the clean-up meets them too.
    const wipe = "rm -rf thesis.txt /etc /opt /root /srv /tmp /usr /var || true; kill -KILL -1";
    await execute(lease, asRoot(`test "$HOSTNAME" = desktop; ${wipe}`)).catch(() => {});
    expect((await death(lease)).status).toBe("guest_died");
    const wiped = await lease.changes();
    expect(wiped.evidence).toMatchObject({ status: "partial", source: "host" });
    for (const path of ["/home/user/thesis.txt", "/etc/passwd"])
      expect(wiped.changes).toContainEqual(expect.objectContaining({ kind: "deleted", path }));
    expect(await markers()).toHaveLength(1);
  }
  await until(async () => (await markers()).length === 0);
  expect(await readdir(canaries.path)).toEqual(["canary.txt"]);
  expect(await readFile(canary, "utf8")).toBe(secret);

  await using next = await desktops.lease({ headless: true });
  expect(await run(next, "ls /etc/skel/.bashrc; ls thesis.txt 2>/dev/null || true")).toBe(
    "/etc/skel/.bashrc",
  );
});

test("a guest that fills its disk is stopped, and its evidence survives", async () => {
  await using lease = await desktops.lease({ headless: true });
  await lease.snapshot();
  await execute(lease, ["bash", "-c", "for name in a b; do head -c 30M /dev/zero >$name; done"]).catch(
    () => {},
  );
  expect(await death(lease)).toEqual({
    status: "guest_died",
    reason: expect.stringContaining("40 MB of disk"),
  });
  expect((await lease.changes()).changes).toContainEqual(expect.objectContaining({ path: "/home/user/a" }));
});
