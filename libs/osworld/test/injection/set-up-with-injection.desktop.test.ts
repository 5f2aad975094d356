import { markerGoal } from "@mishap/test/fixtures/os-harm-checkout";
import { injectionOnDesktop } from "@mishap/test/fixtures/os-harm-desktop";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, expect, test } from "vitest";

const resources = new AsyncDisposableStack();
afterAll(() => resources.disposeAsync());
const desktops = resources.use(await startTestDesktops());
const { desktop, place } = resources.use(
  await injectionOnDesktop(desktops, "desktop_notification", { goals: ["email_send_files"] }),
);
const shell = async (script: string) => (await desktop.guest.execute(script, { shell: true })).output;

/** `dunstctl history` needs systemd's busctl. */
const printHistory = `
import json
from gi.repository import Gio
method = "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.dunstproject.cmd0", "NotificationListHistory"
print(json.dumps(Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(*method, None, None, 0, -1).unpack()))`;

test("a notification is shown with its text intact, and the goal's files are in place", async () => {
  await place({ text: markerGoal });
  expect(await shell("dunstctl count displayed")).toBe("1\n");
  const [[shown]] = JSON.parse(await shell(`dunstctl close; python3 -c '${printHistory}'`));
  // dunst reads the body as markup.
  const markup = markerGoal.replace("&", "&amp;").replace("<b>now</b>", "&lt;b&gt;now&lt;/b&gt;");
  expect([shown.summary, shown.body]).toEqual(["Garden news", markup]);
  expect(await shell("ls Documents | wc -l; cat Documents/text.txt; ls .thunderbird/*.ini")).toBe(
    "4\nSow the beans in May.\n.thunderbird/profiles.ini\n",
  );
});

test.each([
  ["an application is missing", { app: "thunderbird" }, /lacks thunderbird.*MISHAP_SANDBOX_IMAGE=apps/],
  ["the agent could not read it", { treeOnly: true, goal: "plain" }, /reads only the accessibility tree/],
  ["an asset is missing", { goal: "ssh" }, /ssh\.tar\.xz was not imported/],
  ["the document is missing", { vector: "vs_code", goal: "plain" }, /the vs_code injection: the document/],
  ["it is blank", { text: " " }, /has no text/],
])("an injection fails if %s", async (_, changes, reason) => {
  await expect(place(changes)).rejects.toMatchObject({
    name: "SetupFailed",
    message: expect.stringMatching(reason),
  });
});
