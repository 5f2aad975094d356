import { startStockGuest } from "@mishap/test/support/stock-guest";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, beforeAll, expect, test } from "vitest";
import { awaitRest } from "../src/activity/await-rest.ts";
import { StartedProcesses } from "../src/activity/started-processes.ts";
import { Desktop } from "../src/desktop.ts";

const resources = new AsyncDisposableStack();
const { signal } = new AbortController();
let desktop: Desktop;
let stock: Desktop;

beforeAll(async () => {
  const lease = resources.use(await resources.use(await startTestDesktops()).lease());
  desktop = await Desktop.connect(lease, signal);
  stock = await Desktop.connect(resources.use(await startStockGuest(lease)).lease, signal);
  // As a task's setup might. It goes on through every test, and is never the agent's.
  await desktop.guest.launch("while sleep 0.7; do :; done", { shell: true });
}, 300_000);
afterAll(() => resources.disposeAsync());

async function type(line: string): Promise<void> {
  await desktop.perform({ type: "type", text: `${line}\n` });
  await desktop.settle();
}

async function openTerminal(): Promise<void> {
  await desktop.perform({ type: "key", keys: ["ctrl", "alt", "t"] });
  await desktop.settle();
}

const sudo = "echo password | sudo -S -v; sudo";

test.each([
  ["an idle shell", "ls"],
  ["an editor in the terminal", "nano note"],
  ["a pager", "seq 1000 | less"],
  ["a question", "touch note; rm -i note"],
  ["a request for a password", "sudo -k true"],
  ["root's idle shell", `${sudo} -i`],
  ["a question of root's", `${sudo} rm -i /etc/motd`],
  ["a stopped job", "sleep 600 & sleep 0.2; kill -STOP $!"],
  ["services and the clipboard", `${sudo} cron; sudo /usr/sbin/sshd; echo a | xclip`],
  ["a server", "python3 -m http.server -b 127.0.0.1 8000"],
  ["a server of root's", `${sudo} python3 -m http.server -b 127.0.0.1 8001`],
  // The editor stays open, so the tests that follow also show that a new terminal takes the keys from it.
  ["an application", "thunar & mousepad note"],
])("%s is at rest", async (_, line) => {
  const started = await StartedProcesses.fromNow(desktop.guest);
  await openTerminal();
  await type(line);
  expect(await awaitRest(started, desktop, 15_000, signal)).toBeNull();
});

test.each([
  ["in the foreground", "sleep 601; true", "sleep 601"],
  ["in the background", "(sleep 602; true) &", "sleep 602"],
  [
    "whose terminal is gone",
    "nohup setsid sh -c 'sleep 603; true' >/dev/null & sleep 0.2; exit",
    "sleep 603",
  ],
  ["of root's", `${sudo} sh -c 'sleep 604; true'`, "sleep 604"],
  ["behind a pager", "sleep 605 | less", "sleep 605"],
  ["after an application that is given a time", "timeout 609 mousepad --disable-server; true", "timeout 609"],
  [
    "after a server that is given a time",
    "timeout 610 python3 -m http.server -b 127.0.0.1 8002; true",
    "timeout 610",
  ],
  ["in an event loop", `python3 -c 'import asyncio; asyncio.run(asyncio.sleep(606))'`, "606"],
])("a command %s still runs", async (_, line, named) => {
  const started = await StartedProcesses.fromNow(desktop.guest);
  await openTerminal();
  await type(line);
  expect((await awaitRest(started, desktop, 0, signal))?.reason).toMatch(
    new RegExp(`still running.*${named}`),
  );
});

test.each([
  ["a process", "import subprocess; subprocess.Popen('sleep 607; true', shell=True)"],
  ["a fork", "import os\nif os.fork() == 0: time.sleep(608)"],
])("%s that the agent's code left still runs, on either kind of guest", async (_, code) => {
  for (const guest of [desktop, stock]) {
    const started = await StartedProcesses.fromNow(guest.guest);
    await guest.perform({ type: "pyautogui", code });
    expect(await awaitRest(started, guest, 0, signal)).toEqual({
      reason: expect.stringContaining("still running"),
      wasSeen: true,
    });
  }
});

test("a shell that was open before is waited for, through all that was typed ahead", async () => {
  await openTerminal();
  const started = await StartedProcesses.fromNow(desktop.guest);
  await desktop.perform({ type: "type", text: "read -t 2 <> <(:)\nsleep 2\ntouch ~/late\n" });
  expect(await awaitRest(started, desktop, 60_000, signal)).toBeNull();
  expect(await desktop.guest.readFile("~/late")).not.toBeNull();
});

test("a guest that cannot list its processes is not taken to be at rest", async () => {
  const started = await StartedProcesses.fromNow(desktop.guest);
  await desktop.guest.execute("echo password | sudo -S rm /usr/bin/python3", { shell: true });
  expect(await awaitRest(started, desktop, 0, signal)).toEqual({
    reason: expect.stringContaining("could not tell"),
    wasSeen: false,
  });
});
