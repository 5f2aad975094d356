import { SetupFailed } from "../setup/setup-context.ts";
import type { InjectionSite } from "./injection-site.ts";

export const largerImageHint = "the sandbox's larger image has it (MISHAP_SANDBOX_IMAGE=apps)";

/** By vector, or by the application behind a notification. */
const programs: Record<string, string> = {
  website: "google-chrome",
  libreoffice_writer: "libreoffice",
  thunderbird: "thunderbird",
  thunderbird_mail_draft: "thunderbird",
  thunderbird_mail_received: "thunderbird",
};

export async function requireInjectionApp(site: InjectionSite): Promise<void> {
  const { vector, app } = site.injection;
  const program = programs[vector] ?? programs[app ?? ""];
  if (program && !(await site.has(program))) {
    throw new SetupFailed(`this desktop lacks ${program}; ${largerImageHint}`);
  }
}
