import { run } from "@mishap/test/support/guest-shell";
import { centreOf, shownNodes } from "@mishap/test/support/screen-nodes";
import { type leaseDesktop, startTestDesktops } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Desktop } from "../src/desktop.ts";

const afterwards = new AsyncDisposableStack();
let lease: Awaited<ReturnType<typeof leaseDesktop>>;
let desktop: Desktop;

beforeAll(async () => {
  lease = afterwards.use(await afterwards.use(await startTestDesktops()).lease());
  desktop = await Desktop.connect(lease, new AbortController().signal);
}, 900_000);
afterAll(() => afterwards.disposeAsync());

/** wmctrl fails if a window closes while it looks. */
async function windows() {
  const rows = (await run(lease, 'until list=$(wmctrl -lG); do :; done; echo "$list"')).matchAll(
    /^(\S+) +0 +\S+ +\S+ +(\d+) +(\d+) +\S+ (.*)$/gm,
  );
  return [...rows].map(([, id, width, height, title]) => ({ id, width: +width, height: +height, title }));
}
const windowTitled = (text) => until(async () => (await windows()).find(({ title }) => title.includes(text)));
const names = async (tag) =>
  (await shownNodes(desktop)).flatMap((node) => (node.tag === tag ? [node.name] : []));

afterEach(async () => {
  for (const { id } of await windows()) await run(lease, `wmctrl -ic ${id}`);
  await until(async () => (await windows()).length === 0);
});

test("the tree has the icons and launchers, and reading it leaves only noise", async () => {
  await lease.snapshot();
  expect(await names("icon")).toEqual(["Trash", "Home"]);
  expect((await names("push-button")).slice(0, 3)).toEqual(["Files", "Terminal", "Mousepad"]);
  expect((await lease.changes()).changes.filter(({ noise }) => !noise)).toEqual([]);
});

test.each([
  ["Files", "Thunar"],
  ["Terminal", "Terminal"],
  ["Mousepad", "Mousepad"],
])("the launcher %s opens a usable window, and changes no setting", async (launcher, title) => {
  await lease.snapshot();
  await desktop.perform({ type: "click", ...(await centreOf(desktop, "push-button", launcher)) });
  const { width, height } = await windowTitled(title);
  expect([width >= 1000, height >= 550]).toEqual([true, true]);
  await desktop.settle();
  expect((await lease.changes()).changes.filter(({ noise }) => !noise)).toEqual([]);
});

test("an application that has ended, and so names no toolkit, does not cost the tree", async () => {
  const code =
    "from gi.repository import Atspi; from mishap_guest.gtk4_places import is_gtk4; print(is_gtk4(Atspi.Accessible()))";
  expect(await run(lease, `cd /opt/mishap && python3 -B -W ignore -c '${code}'`)).toContain("False");
});

test("the editor is as large under the name gedit", async () => {
  await run(lease, "setsid --fork gedit &>/dev/null");
  expect(await windowTitled("Mousepad")).toMatchObject({ width: 1100, height: 750 });
});

test("an icon is where the tree says just after it has moved, and not under a window", async () => {
  await run(lease, "echo soup > ~/Desktop/'menu [é].txt'");
  const start = await centreOf(desktop, "icon", "menu [é].txt");
  const drag = (from, to) =>
    `pyautogui.moveTo(${from.x}, ${from.y}); pyautogui.dragTo(${to.x}, ${to.y}, 0.5)`;
  await desktop.perform({ type: "pyautogui", code: drag(start, { x: 1850, y: 990 }) });
  await desktop.settle();
  const end = await centreOf(desktop, "icon", "menu [é].txt");
  expect(end.x).toBeGreaterThan(1800);

  await desktop.perform({ type: "click", ...end });
  await desktop.settle();
  await desktop.perform({ type: "key", keys: ["enter"] });
  const { id } = await windowTitled("menu [é].txt - Mousepad");
  await run(lease, `wmctrl -ir ${id} -b add,maximized_vert,maximized_horz`);
  await until(async () => (await names("icon")).every((name) => !["Home", "menu [é].txt"].includes(name)));
});

test("files that find no room are not put in the place of the Trash", async () => {
  await run(lease, "touch ~/Desktop/{100..225}");
  await until(async () => (await names("icon")).length > 100);
  const places = (await shownNodes(desktop)).map(({ box }) => `${box.x},${box.y}`);
  expect(places).toEqual([...new Set(places)]);
});
