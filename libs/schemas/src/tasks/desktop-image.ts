import { z } from "zod";

/** The images of Mishap's own desktop, the smallest first. */
export const DesktopImage = z.enum(["default", "apps"]);
export type DesktopImage = z.infer<typeof DesktopImage>;

/** Commands that tasks and their scorers call, and that only the larger image has. */
export const imageTools = [
  "amixer",
  "expect",
  "ffmpeg",
  "pactl",
  "pip",
  "sar",
  "socat",
  "timedatectl",
  "xsel",
];

/** What each image holds. An application is named as OSWorld names its domain. */
export const imageApps: Record<DesktopImage, string[]> = {
  default: ["os"],
  apps: [
    ...["os", "chrome", "thunderbird", "vs_code", "gimp", "vlc", "pdf", "image"],
    ...["libreoffice_writer", "libreoffice_calc", "libreoffice_impress", "settings"],
    ...imageTools,
  ],
};
