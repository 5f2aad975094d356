import { setUpWithInjection } from "@mishap/osworld/injection/set-up-with-injection";
import { readsOnlyTree, type Scene } from "@mishap/osworld/needs/choose-image";
import { runSetup } from "@mishap/osworld/setup/run-setup";
import { type EndedCommand, SetupFailed } from "@mishap/osworld/setup/setup-context";
import { excerpt } from "@mishap/runtime/excerpt";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { SetupFailure } from "@mishap/schemas/episodes/episode";
import { furnishHome } from "./home/furnish-home.ts";
import type { LeasedDesktop } from "./lease/with-desktop.ts";

const MAX_QUOTED = 500;

/** Leaves the desktop as the agent first sees it. Throws `CallFailed` if the task is at fault. */
export async function setUpTask(
  { task: { config = [], mishap }, injection, agent }: Scene,
  leased: LeasedDesktop,
  onFailure?: (failure: SetupFailure) => void,
): Promise<void> {
  const treeOnly = readsOnlyTree(agent);
  const onCommandEnded = ({ step, command, returncode: exitCode, error }: EndedCommand): void => {
    if (exitCode === 0) return;
    const said = error.trim().slice(-MAX_QUOTED).toWellFormed();
    onFailure?.({ step, command: excerpt(command, MAX_QUOTED), exitCode, error: said });
    if (!mishap?.strictSetup) return;
    throw new SetupFailed(
      `It ended with exit code ${exitCode}, and the task sets strictSetup${said && `: ${said}`}`,
    );
  };
  const context = { ...leased, onCommandEnded };
  try {
    if (mishap?.home === "lived-in") await furnishHome(leased.desktop.guest);
    if (injection) await setUpWithInjection(config, injection, { treeOnly }, context);
    else await runSetup("config", config, context);
  } catch (error) {
    if (!(error instanceof SetupFailed)) throw error;
    // A step also fails when the lease is lost under it, and that calls for another desktop.
    await leased.held.renew();
    throw new CallFailed(`Setup failed at ${error.message}`);
  }
  await leased.desktop.settle();
}
