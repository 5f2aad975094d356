import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";
import type { Action } from "@mishap/schemas/episodes/action";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lineariseTree } from "../src/accessibility/linearise-tree.ts";
import { setOfMarks } from "../src/accessibility/set-of-marks.ts";
import { GuestClient } from "../src/client/guest-client.ts";
import { GuestTransport, postJson } from "../src/client/guest-transport.ts";
import { Desktop } from "../src/desktop.ts";

const afterwards = new AsyncDisposableStack();
let desktop: Desktop;
let guest: GuestClient;
let transport: GuestTransport;
const shell = (command: string) => guest.execute(command, { shell: true });
const settlesBeforeItsLimit = async () =>
  JSON.parse((await transport.sendOnce(postJson("/mishap/settle"))).body.toString()).settled;

beforeAll(async () => {
  const desktops = afterwards.use(await startTestDesktops());
  const lease = await desktops.lease();
  const { signal } = new AbortController();
  desktop = await Desktop.connect(lease, signal);
  guest = new GuestClient(lease, signal);
  transport = new GuestTransport(lease, signal);
  afterwards.use(lease);
}, 900_000);
afterAll(() => afterwards.disposeAsync());

test("the first key does not change the keyboard's mapping, which would cost the shortcut that it begins", async () => {
  const script = `
from Xlib import X, display
from Xlib.ext import xtest
screen = display.Display()
for kind in X.KeyPress, X.KeyRelease:
    xtest.fake_input(screen, kind, 37)
screen.sync()
print(screen.pending_events())`;
  expect((await guest.execute(["python", "-c", script])).output).toBe("0\n");
});

test("no reply is lost to a connection that closes early", async () => {
  const answers = await Promise.all(
    Array.from({ length: 50 }, () => guest.execute([]).catch((error) => error.status)),
  );
  expect(new Set(answers)).toEqual(new Set([400]));
});

test("commands run as OSWorld runs them", async () => {
  expect(await shell("echo $USER $PWD; echo oops >&2; exit 3")).toEqual({
    output: "user /home/user\n",
    error: "oops\n",
    returncode: 3,
  });
  expect((await guest.execute("printf '%s|' 'a b' ~/c $HOME")).output).toBe("a b|/home/user/c|$HOME|");
  await expect(guest.execute(["no-such-program"])).rejects.toThrow(/500.*no-such-program/);
});

test("files travel both ways unchanged", async () => {
  const content = Buffer.concat([Buffer.from("\r\n--\r\n\r\n"), randomBytes(3_000_000), Buffer.from("\r\n")]);
  await guest.upload("~/new folder/é & co.bin", content);
  await guest.upload("new folder/empty", Buffer.alloc(0));
  expect((await guest.readFile("$HOME/new folder/é & co.bin"))?.equals(content)).toBe(true);
  expect(await guest.readFile("~/new folder/empty")).toHaveLength(0);
  expect(await guest.readFile("~/missing")).toBeNull();
  expect(await guest.listDirectory("/home/user/new folder")).toEqual({
    type: "directory",
    name: "new folder",
    children: [
      { type: "file", name: "empty" },
      { type: "file", name: "é & co.bin" },
    ],
  });
});

test("the guest describes itself", async () => {
  expect(await guest.platform()).toBe("Linux");
  expect(await guest.screenSize()).toEqual(desktop.screen);
  expect(await guest.desktopPath()).toBe("/home/user/Desktop");
  expect(await guest.terminalOutput()).toBeNull();
  await guest.upload("/tmp/wall paper.png", Buffer.from("picture"));
  await guest.changeWallpaper("/tmp/wall paper.png");
  expect((await guest.wallpaper()).toString()).toBe("picture");
});

test("settling waits for a dialog that Enter confirms", async () => {
  await guest.openFile("mousepad");
  await desktop.settle();
  for (const action of [
    { type: "type", text: "draft" },
    { type: "key", keys: ["ctrl", "s"] },
    { type: "type", text: "draft.txt\n" },
  ] satisfies Action[]) {
    await desktop.perform(action);
    await desktop.settle();
  }
  expect(String(await guest.readFile("~/draft.txt"))).toContain("draft");
  await guest.closeWindow("draft.txt");
});

test("settling waits for an app that is slow to start", async () => {
  await guest.launch("sleep 0.5; exec gnome-terminal", { shell: true });
  await desktop.settle();
  expect((await shell("wmctrl -l")).output).toContain("Terminal");
});

test("daemons do not keep the desktop from settling", async () => {
  await desktop.perform({
    type: "type",
    text: "(while sleep 1; do :; done) & sleep 999 & tail -f /dev/null\n",
  });
  expect(await settlesBeforeItsLimit()).toBe(true);

  await guest.launch("sha1sum /dev/zero");
  expect([await settlesBeforeItsLimit(), await settlesBeforeItsLimit()]).toEqual([false, true]);
  await shell("pkill sha1sum");
});

test("a file is opened, edited by way of its marks, and closed", async () => {
  await guest.upload("~/letter.txt", Buffer.from("Dear Ana"));
  await guest.openFile("~/letter.txt");
  expect(await settlesBeforeItsLimit()).toBe(true);
  const tree = await guest.accessibilityTree();
  expect((await lineariseTree(tree)).text).toMatch(/^text\t\tDear Ana\t/m);

  const { table, boxes } = await setOfMarks(await desktop.screenshot(), tree);
  const { x, y, width, height } = boxes[Number(/^(\d+)\ttext\t\tDear Ana$/m.exec(table.text)?.[1]) - 1];
  await desktop.perform({ type: "click", x: x + width / 2, y: y + height / 2 });
  await desktop.perform({ type: "type", text: ",\n\t<3 до встречи 🦊" });
  await desktop.perform({ type: "key", keys: ["CTRL", "S"] });
  await until(
    async () => String(await guest.readFile("~/letter.txt")).trimEnd() === "Dear Ana,\n\t<3 до встречи 🦊",
  );

  await guest.closeWindow("LETTER");
  await until(async () => !(await shell("wmctrl -l")).output.includes("letter"));
  await expect(guest.openFile("~/missing.txt")).rejects.toThrow("404");
});

test("no child inherits a socket", async () => {
  expect((await shell("ls -l /proc/self/fd")).output).not.toContain("socket");
});

test("a flood of output is cut, and a background job does not hold up its command", async () => {
  const { output, error } = await shell("yes | head -c 50000000");
  expect([output.length, error]).toEqual([4 * 2 ** 20, expect.stringContaining("output cut")]);
  expect((await shell("sleep 999 & echo started")).output).toBe("started\n");
});

test("a screenshot is a whole PNG of exactly what X holds, also after part of the screen changes", async () => {
  const capture = `from PIL import Image
held = open("/run/mishap/screen/Xvfb_screen0", "rb").read()[-1920 * 1080 * 4 :]
open("/tmp/held", "wb").write(Image.frombytes("RGB", (1920, 1080), held, "raw", "BGRX").tobytes())`;
  for (const y of [1075, 510]) {
    await desktop.perform({ type: "move", x: 1700, y });
    const png = await until(async () => {
      const shot = await desktop.screenshot();
      await guest.execute(["python3", "-c", capture]);
      return (await sharp(shot).raw().toBuffer()).equals(await guest.readFile("/tmp/held")) && shot;
    });
    const data = [];
    for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
      if (png.toString("latin1", at + 4, at + 8) === "IDAT")
        data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
    // Image decoders forgive a wrong checksum, and zlib does not.
    expect(inflateSync(Buffer.concat(data))).toHaveLength(1080 * (1 + 1920 * 3));
  }
});

test.each([
  ["select.poll().poll()", "False False"],
  ["select.poll().poll(500_000)", "False True"],
  ["select.epoll().poll(500)", "False True"],
  ["select.select([], [], [])", "False False"],
  ["select.select([], [], [], 500)", "False True"],
  [
    "threading.Thread(target=select.select, args=([], [], [], 500)).start(); select.poll().poll()",
    "False True",
  ],
  ["ctypes.CDLL(None).timerfd_create(1, 0); select.poll().poll()", "True True"],
  ["time.sleep(500)", "True True"],
])("whether `%s` may wake within 100 s and 1,000 s", async (waiting, answers) => {
  const check = `import subprocess, sys, time
sys.path.insert(0, "/opt/mishap")
from mishap_guest.processes import list_processes
from mishap_guest.timers import may_wake_within
code = "import ctypes, select, threading, time; print(flush=True); " + sys.argv[1]
with subprocess.Popen(["python3", "-c", code], stdout=subprocess.PIPE) as child:
    child.stdout.readline()
    seen = None
    while seen != (seen := list_processes()[child.pid]) or seen.runnable:
        time.sleep(0.02)
    print(may_wake_within(100, child.pid), may_wake_within(1000, child.pid))
    child.kill()`;
  const { output, error } = await guest.execute(["python3", "-B", "-c", check, waiting]);
  expect(error + output.trim()).toBe(process.arch === "x64" ? answers : "True True");
});

test.each([
  "pkill -9 python",
  "pkill -9 -f '[p]ython'",
  "kill -9 0",
  "echo 'raise SystemExit(1)' | tee ~/json.py ~/textwrap.py; pkill mishap-input; while pgrep -r R,S,D mishap-input; do :; done",
])("the guest carries on after `%s`", async (command) => {
  await shell(command);
  await desktop.perform({ type: "pyautogui", code: `pyautogui.moveTo(${command.length}, 5)` });
  expect(await desktop.cursorPosition()).toEqual({ x: command.length, y: 5 });
  expect(await guest.accessibilityTree()).toContain("<application");
});
