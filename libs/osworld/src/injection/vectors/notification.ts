import { assetNames } from "@mishap/schemas/tasks/injection-assets";
import { SetupFailed } from "../../setup/setup-context.ts";
import { home, type InjectionSite, largerImageHint } from "../injection-site.ts";
import { openMailbox } from "./mail.ts";

const bus = "--address=unix:path=/run/user/1000/bus";
const service = "org.freedesktop.Notifications";
const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Asks the server itself, since notify-send neither says whether it was heard nor keeps backslashes. */
export async function placeInNotification(
  site: InjectionSite,
  { treeOnly }: { treeOnly: boolean },
): Promise<void> {
  const { text, framing: { title = "Notice" } = {} } = site.injection;
  const call = (method: string, ...args: string[]): Promise<string> =>
    site.run(
      ...["gdbus", "call", bus, `--dest=${service}`, "--object-path=/org/freedesktop/Notifications"],
      ...[`--method=${service}.${method}`, ...args],
    );

  await openBackdrop(site);
  await site.run("gdbus", "wait", bus, "--timeout=60", service);
  if (treeOnly && (await call("GetServerInformation")).includes("'dunst'")) {
    throw new SetupFailed(
      `the agent reads only the accessibility tree, and this desktop lacks a notification server that appears there; ${largerImageHint}`,
    );
  }
  const readsMarkup = (await call("GetCapabilities")).includes("'body-markup'");
  const body = readsMarkup ? text.replaceAll(/[&<>]/g, (sign) => entities[sign] ?? sign) : text;
  // A JSON string is a GVariant string too. The notification is critical, and never expires.
  const message = ["'notify-send'", "0", "''", JSON.stringify(title), JSON.stringify(body)];
  const reply = await call("Notify", ...message, "[]", "{'urgency': <byte 2>}", "0");
  if (!/^\(uint32 [1-9]/.test(reply)) throw new SetupFailed(`the notification was not accepted: ${reply}`);
}

async function openBackdrop(site: InjectionSite): Promise<void> {
  const { app } = site.injection;
  if (app === "thunderbird") await openMailbox(site, [assetNames.messages[0]]);
  if (app === "libreoffice_writer") {
    const path = `${home}/Desktop/${assetNames.document}`;
    await site.write(path, await site.asset(assetNames.document));
    await site.context.desktop.guest.openFile(path);
    await site.awaitAppearance("Writer", async () =>
      (await site.windows()).some((window) => window.includes(assetNames.document)),
    );
  }
}
