import type { CommandResult } from "@mishap/guest/client/stock-replies";
import type { Desktop } from "@mishap/guest/desktop";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import type { SetupParameters } from "@mishap/schemas/tasks/setup-step";
import { type SetupContext, SetupFailed } from "./setup-context.ts";

const REPEAT_PAUSE_MS = 300;
const REPEAT_LIMIT_MS = 120_000;

type Parameters = SetupParameters<"execute">;

/** Gives no result if the step waited for the very exit code that it got. */
export async function executeStep(
  { command, shell, stdout, stderr, until }: Parameters,
  { desktop, savedOutput, signal, watcher }: SetupContext,
): Promise<CommandResult | undefined> {
  const fill = (text: string): string => fillPlaceholders(text, desktop);
  const filled = typeof command === "string" ? fill(command) : command.map(fill);
  const deadline = awakeNow() + REPEAT_LIMIT_MS;
  const run = async (): Promise<CommandResult> => {
    const ended = await desktop.guest.execute(filled, { shell });
    watcher?.ran(ended, ended.returncode === until?.returncode);
    return ended;
  };

  let result = await run();
  while (!satisfies(result, until)) {
    if (awakeNow() > deadline) {
      throw new SetupFailed(`Its "until" condition was not met within ${REPEAT_LIMIT_MS / 1000} s`);
    }
    await sleep(REPEAT_PAUSE_MS, signal);
    result = await run();
  }

  if (stdout) savedOutput.set(stdout, result.output);
  if (stderr) savedOutput.set(stderr, result.error);
  return result.returncode === until?.returncode ? undefined : result;
}

function satisfies(result: CommandResult, { returncode, stdout, stderr }: Parameters["until"] = {}): boolean {
  const conditions = [
    ...(returncode === undefined ? [] : [result.returncode === returncode]),
    ...(stdout === undefined ? [] : [result.output.includes(stdout)]),
    ...(stderr === undefined ? [] : [result.error.includes(stderr)]),
  ];
  return conditions.length === 0 || conditions.includes(true);
}

/** Other braces stay, since commands are full of them. */
export function fillPlaceholders(
  text: string,
  { password, screen }: Pick<Desktop, "password" | "screen">,
): string {
  const values: Record<string, string | number> = {
    CLIENT_PASSWORD: password,
    SCREEN_WIDTH: screen.width,
    SCREEN_HEIGHT: screen.height,
    SCREEN_WIDTH_HALF: Math.floor(screen.width / 2),
    SCREEN_HEIGHT_HALF: Math.floor(screen.height / 2),
  };
  return text.replaceAll(/\{([A-Z_]+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
