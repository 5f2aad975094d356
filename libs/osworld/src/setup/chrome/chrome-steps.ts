import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { lastLine } from "@mishap/guest/client/stock-replies";
import type { SetupParameters } from "@mishap/schemas/tasks/setup-step";
import { type SetupContext, SetupFailed } from "../setup-context.ts";

export async function openTabs(
  { urls_to_open }: SetupParameters<"chrome_open_tabs">,
  context: SetupContext,
): Promise<void> {
  for (const [index, url] of urls_to_open.entries()) {
    await inGuest("open_tab", { url, replace: index === 0 }, context);
  }
}

export async function closeTabs(
  { urls_to_close }: SetupParameters<"chrome_close_tabs">,
  context: SetupContext,
): Promise<void> {
  for (const url of urls_to_close) await inGuest("close_tab", { url }, context);
}

export async function replaceHistory(
  { history }: SetupParameters<"update_browse_history">,
  context: SetupContext,
): Promise<void> {
  // A long history would not fit into one argument.
  const file = `/tmp/${randomUUID()}.json`;
  await context.desktop.guest.upload(file, Buffer.from(JSON.stringify(history)));
  await inGuest("replace_history", { visits_file: file }, context);
}

/** DevTools is reached from inside the guest, so that it needs no port of its own. */
async function inGuest(name: string, parameters: object, { desktop }: SetupContext): Promise<void> {
  const driver = await readFile(new URL("chrome_driver.py", import.meta.url), "utf8");
  const command = ["python3", "-IB", "-c", driver, name, JSON.stringify(parameters)];
  const result = await desktop.guest.execute(command);
  if (result.returncode !== 0) throw new SetupFailed(lastLine(result));
}
