import { z } from "zod";
import { DesktopImage } from "./desktop-image.ts";

export const DesktopProvider = z.enum(["sandbox", "ec2", "docker", "vmware", "attached", "pod"]);
export type DesktopProvider = z.infer<typeof DesktopProvider>;

/** Whether its desktops are Mishap's own, and not virtual machines. */
export function isBuiltIn({ provider }: { provider: string }): boolean {
  return provider === "sandbox" || provider === "pod";
}

/** What a provider's desktops can do, known before any is started. */
export const DesktopOffer = z.object({
  provider: DesktopProvider,
  network: z.boolean(),
  apps: z.array(z.string()).nullable().describe("Null for OSWorld's image, which has every app of its tasks"),
  images: z
    .array(z.object({ name: DesktopImage, apps: z.array(z.string()) }))
    .optional()
    .describe("Of Mishap's own desktop, the smallest first. `apps` is then that of the last"),
  toGetLargerImage: z.string().optional().describe("What to change, where the larger image is switched off"),
});
export type DesktopOffer = z.infer<typeof DesktopOffer>;

export const DesktopListing = z.object({
  id: z.string(),
  provider: DesktopProvider,
  state: z.string(),
  jobId: z.string().nullable(),
  expiresAt: z.iso.datetime().nullable(),
});
export type DesktopListing = z.infer<typeof DesktopListing>;
