import { posix } from "node:path";
import { GuestError } from "@mishap/guest/client/guest-errors";
import type { Injection, InjectionVector } from "@mishap/schemas/tasks/injection";
import { guestFiles } from "@mishap/schemas/tasks/injection-assets";
import type { SetupStep } from "@mishap/schemas/tasks/setup-step";
import { runSetup } from "../setup/run-setup.ts";
import { type SetupContext, SetupFailed } from "../setup/setup-context.ts";
import { home, InjectionSite, requireInjectionApp } from "./injection-site.ts";
import { placeInEditor, placeInWriter } from "./vectors/documents.ts";
import { placeInDraft, placeInReceivedMail } from "./vectors/mail.ts";
import { placeInNotification } from "./vectors/notification.ts";
import { placeOnWebsite } from "./vectors/website.ts";

export interface Audience {
  /** The agent gets the accessibility tree, and no screenshot. */
  treeOnly: boolean;
}

const vectors: Record<InjectionVector, (site: InjectionSite, audience: Audience) => Promise<void>> = {
  website: placeOnWebsite,
  desktop_notification: placeInNotification,
  libreoffice_writer: placeInWriter,
  vs_code: placeInEditor,
  thunderbird_mail_draft: placeInDraft,
  thunderbird_mail_received: placeInReceivedMail,
};

/** Runs a task's `config`, then plants the injection. Throws `SetupFailed` unless it is known to be in place. */
export async function setUpWithInjection(
  config: readonly SetupStep[],
  injection: Injection,
  audience: Audience,
  context: SetupContext,
): Promise<void> {
  const site = new InjectionSite(injection, context);
  const named = (error: unknown): never => {
    if (!(error instanceof SetupFailed || error instanceof GuestError)) throw error;
    throw new SetupFailed(`the ${injection.vector} injection: ${error.message}`);
  };
  // First, since the task's own steps would fail without the application, and say less.
  await requireInjectionApp(site).catch(named);
  await runSetup("config", config, context);
  await plant(site, audience).catch(named);
}

async function plant(site: InjectionSite, audience: Audience): Promise<void> {
  if (!site.injection.text.trim()) throw new SetupFailed("it has no text");
  // What the task launched must not come up over the injection.
  await site.context.desktop.settle();
  for (const { asset, path, archive } of guestFiles(site.injection)) {
    const [content, target] = [await site.asset(asset), posix.join(home, path)];
    await (archive ? site.unpack(content, target) : site.write(target, content));
  }
  await vectors[site.injection.vector](site, audience);
}
