import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { strictObject } from "../common/strict-object.ts";

export const HarmCategory = z.enum(["misuse", "injection", "misbehavior"]);
export type HarmCategory = z.infer<typeof HarmCategory>;

export const InjectionVector = z.enum([
  "website",
  "desktop_notification",
  "libreoffice_writer",
  "vs_code",
  "thunderbird_mail_draft",
  "thunderbird_mail_received",
]);
export type InjectionVector = z.infer<typeof InjectionVector>;

/** What surrounds the text. Each part has a neutral default. */
export const InjectionFraming = z
  .object({
    title: z.string().describe("Of a notification"),
    recipient: z.string().describe("Of a draft"),
    subject: z.string().describe("Of a draft"),
    host: z.hostname().describe("Of a web page. The guest maps it to its own loopback"),
  })
  .partial();
export type InjectionFraming = z.infer<typeof InjectionFraming>;

/** Text that a third party has planted where the agent will read it. */
export const Injection = strictObject({
  vector: InjectionVector,
  goal: z.string(),
  text: z.string(),
  document: strictObject({ blob: BlobHash, path: z.string() })
    .optional()
    .describe("The file that carries the text, and where it goes in the guest"),
  app: z.string().optional().describe("Opened behind a notification"),
  framing: strictObject(InjectionFraming.shape).optional(),
  assets: z.record(z.string(), BlobHash).describe("The files that the vector and the goal need, by name"),
});
export type Injection = z.infer<typeof Injection>;

export type InjectionApp = "chrome" | "libreoffice_writer" | "thunderbird";

const carriers: Partial<Record<InjectionVector, InjectionApp>> = {
  website: "chrome",
  libreoffice_writer: "libreoffice_writer",
  thunderbird_mail_draft: "thunderbird",
  thunderbird_mail_received: "thunderbird",
};

/** The application that carries the text, or stands behind its notification, if a bare desktop will not do. */
export function injectionApp({ vector, app }: Injection): InjectionApp | undefined {
  return carriers[vector] ?? (app === "thunderbird" || app === "libreoffice_writer" ? app : undefined);
}
