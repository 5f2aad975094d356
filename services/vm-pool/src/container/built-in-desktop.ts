import { GuestClient } from "@mishap/guest/client/guest-client";
import { type GuestAddress, GuestTransport, get, postJson } from "@mishap/guest/client/guest-transport";
import { sleep } from "@mishap/runtime/sleep";
import type { DesktopOffer } from "@mishap/schemas/tasks/desktop-offer";
import { z } from "zod";
import type { RunningDesktop } from "../provider.ts";

const pollMs = 100;

/** What holds for Mishap's own desktop image, wherever it runs. */
export const builtInDesktop = {
  /** Enough for sudo to manage files, users and processes, and for nothing that reaches the kernel's own state. */
  capabilities: [
    ...["CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "SETFCAP", "SYS_CHROOT"],
    ...["SETUID", "SETGID", "SETPCAP", "KILL", "NET_BIND_SERVICE", "AUDIT_WRITE"],
  ],
  /** Set for its first process, this keeps X from starting. */
  headlessVariable: "MISHAP_HEADLESS",
  /** Unless `screenVariable` gives another size. */
  screen: { width: 1920, height: 1080 },
  screenVariable: "MISHAP_SCREEN",
  bootLimitMs: 120_000,
};

const appNames: Record<string, string> = {
  chrome: "Chromium",
  thunderbird: "Thunderbird",
  vs_code: "Visual Studio Code",
  libreoffice_writer: "LibreOffice Writer",
  libreoffice_calc: "LibreOffice Calc",
  libreoffice_impress: "LibreOffice Impress",
  gimp: "GIMP",
  vlc: "VLC",
  pdf: "a PDF viewer",
  image: "an image viewer",
  settings: "GNOME Settings",
};

const account = "The user is `user`, with home folder /home/user, and may use sudo.";

export function builtInFacts(apps: string[], headless: boolean): RunningDesktop["facts"] {
  const facts = { password: "password", screen: builtInDesktop.screen };
  if (!headless) return { ...facts, system: describeDesktop(apps) };
  const system = `Debian 12 with bash, and no network. It has no screen, so no program can open a window. ${account}`;
  return { ...facts, headless, system };
}

function describeDesktop(apps: string[]): string {
  const more = apps.flatMap((app) => appNames[app] ?? []);
  return [
    "Debian 12 with the Openbox window manager and a panel at the top, and no network.",
    account,
    "Its applications are GNOME Terminal (ctrl+alt+t), the Thunar file manager and the Mousepad text editor.",
    ...(more.length > 0 ? [`It also has ${new Intl.ListFormat("en-GB").format(more)}.`] : []),
  ].join(" ");
}

export function builtInOffer(
  provider: "sandbox" | "pod",
  images: NonNullable<DesktopOffer["images"]>,
  toGetLargerImage: string,
): DesktopOffer {
  const offer = { provider, network: false, apps: images.at(-1)?.apps ?? [], images };
  return images.some(({ name }) => name === "apps") ? offer : { ...offer, toGetLargerImage };
}

/** A pod's image may be of a release that always has a screen. */
const Announcement = z.object({ headless: z.boolean().default(false) });

/** Resolves once the guest has run a command, come to rest and shown any screen. It serves only when painted. */
export async function awaitGuest(address: GuestAddress, signal: AbortSignal): Promise<{ headless: boolean }> {
  const guest = new GuestClient(address, signal);
  const transport = new GuestTransport(address, signal);
  const settle = postJson("/mishap/settle");
  while (!(await transport.sendOnce(settle).catch(() => undefined))) await sleep(pollMs, signal);
  const { returncode } = await guest.probe("true");
  if (returncode !== 0) throw new Error(`A command ended with code ${returncode}`);
  const { headless } = (await transport.sendWithRetries(get("/mishap"))).json(Announcement);
  if (!headless) await guest.screenshot();
  return { headless };
}
