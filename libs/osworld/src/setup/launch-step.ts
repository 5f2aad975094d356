import { randomUUID } from "node:crypto";
import { type StartedProcess, StartedProcesses } from "@mishap/guest/activity/started-processes";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import type { CommandResult } from "@mishap/guest/client/stock-replies";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import type { SetupParameters } from "@mishap/schemas/tasks/setup-step";
import type { SetupContext } from "./setup-context.ts";

const POLL_MS = 200;
/** For a program that shows no sign of having a window, or that has come to a halt without one. */
const PATIENCE_MS = 10_000;
/** For an application that is still at work on its first window. */
const LIMIT_MS = 60_000;

const listWindows = `for id in $(wmctrl -l | cut -d' ' -f1); do
  case $(xprop -id "$id" _NET_WM_WINDOW_TYPE) in *SPLASH*) echo "splash:$id" ;; *) echo "$id" ;; esac
done`;

/** On Mishap's own desktop, `code` holds this lock until its window has been filled. */
const tellIfEditorOpens = "test ! -d /run/mishap || flock --nonblock /run/mishap true || echo opening";

/** Starts a program, and waits for as long as a window may be on its way. */
export async function launchStep(
  { command, shell }: SetupParameters<"launch">,
  { desktop: { guest }, signal, watcher }: SetupContext,
): Promise<CommandResult | undefined> {
  const [earlier, started] = await Promise.all([windowsOf(guest), StartedProcesses.fromNow(guest)]);
  const codeFile = shell ? `/dev/shm/mishap-launch-${randomUUID()}` : undefined;
  if (codeFile) {
    // A shell starts even if its program cannot, and the guest's server keeps no exit code.
    const [script, ...words] = [command].flat();
    const noting = `trap 'echo $? >${codeFile}' EXIT; ${script}`;
    await guest.launch(typeof command === "string" ? noting : [noting, ...words], { shell });
  } else await guest.launch(typeof command === "string" ? command.trim().split(/\s+/) : command);

  const launchedAt = awakeNow();
  let hopefulAt = launchedAt;
  let looksInVain = 0;
  // Two looks, since a launcher may hand over to an application between them.
  while (looksInVain < 2 && awakeNow() - hopefulAt < PATIENCE_MS && awakeNow() - launchedAt < LIMIT_MS) {
    const processes = await started.unfinished();
    const opened = [...(await windowsOf(guest)).difference(earlier)];
    if (opened.some((id) => !id.startsWith("splash:"))) break;
    // A program with a splash screen has a window, so it is not among the unfinished.
    const splashing = opened.length > 0;
    looksInVain = splashing || processes.some(mayOpenWindow) ? 0 : looksInVain + 1;
    if (splashing || processes.some(({ graphical, state }) => graphical && state === "working"))
      hopefulAt = awakeNow();
    if (looksInVain === 0) await sleep(POLL_MS, signal);
  }
  const shownAt = awakeNow();
  while (awakeNow() - shownAt < LIMIT_MS && (await guest.probe(tellIfEditorOpens)).output)
    await sleep(POLL_MS, signal);

  const code = codeFile && (await guest.probe(`cat ${codeFile} && rm ${codeFile}`)).output;
  if (!code) return undefined;
  const result = { returncode: Number.parseInt(code, 10) || 0, output: "", error: "" };
  watcher?.ran(result);
  return result;
}

async function windowsOf(guest: GuestClient): Promise<Set<string>> {
  return new Set((await guest.probe(listWindows)).output.match(/\S+/g));
}

/** A server, which waits to be asked, does not. Nor does a long `sleep`. */
function mayOpenWindow({ graphical, state, command }: StartedProcess): boolean {
  const [, amount, unit] = /^(?:\S*\/)?sleep ([\d.]+|inf\w*)([smhd]?)$/.exec(command) ?? [];
  if (amount) return !/[mhd]/.test(unit ?? "") && Number(amount) * 1000 < PATIENCE_MS;
  return graphical || state !== "waiting";
}
