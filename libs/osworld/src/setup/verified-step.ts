import type { GuestClient } from "@mishap/guest/client/guest-client";
import type { CommandResult } from "@mishap/guest/client/stock-replies";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import type { SetupParameters } from "@mishap/schemas/tasks/setup-step";
import { executeStep } from "./execute-step.ts";
import { type SetupContext, SetupFailed } from "./setup-context.ts";

type Parameters = SetupParameters<"execute_with_verification">;

/** Runs a command once, and waits until its effect shows. */
export async function verifiedStep(
  { command, shell, verification, max_wait_time, check_interval }: Parameters,
  context: SetupContext,
): Promise<CommandResult | undefined> {
  const result = await executeStep({ command, shell }, context);
  const deadline = awakeNow() + max_wait_time * 1000;
  for (;;) {
    const unmet = await whatIsUnmet(verification, context.desktop.guest);
    if (!unmet) return result;
    if (awakeNow() >= deadline) throw new SetupFailed(`After ${max_wait_time} s, ${unmet}`);
    await sleep(check_interval * 1000, context.signal);
  }
}

async function whatIsUnmet(
  { window_exists: title, command_success: check }: Parameters["verification"],
  guest: GuestClient,
): Promise<string | undefined> {
  if (title !== undefined) {
    const { output } = await guest.execute(["wmctrl", "-l"]);
    const titles = output.replaceAll(/^(\S+ +){3}/gm, "");
    if (!titles.toLowerCase().includes(title.toLowerCase())) return `no window is called "${title}"`;
  }
  if (check === undefined) return undefined;
  const { returncode } = await guest.execute(check, { shell: typeof check === "string" });
  return returncode === 0 ? undefined : `the check still ends with code ${returncode}`;
}
