import { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import { Home } from "@mishap/schemas/tasks/task";
import { Command, Option } from "commander";
import type { CheckOptions } from "../check/run-check.ts";

export const check = new Command("check")
  .description("set a task up, and try its scorer before and after its solution")
  .argument("<task>", "a task file, a folder of them, or the id of a bundled or imported task")
  .option("--out <path>", "a .png file for the first screen, or a folder (default: ./mishap-check-ID.png)")
  .option("--task-ids <list>", "of several tasks, check only these", (text) => text.split(/ *, */))
  .option("--tasks-from <suite>", "the suite to take the task from, when its id is ambiguous")
  .addOption(new Option("--desktop <provider>", "where desktops come from").choices(DesktopProvider.options))
  .addOption(new Option("--home <home>", "in place of the task's own").choices(Home.options))
  .option("--strict", "fail on a warning too, such as a missing scorer or a command that fails")
  .addHelpText(
    "after",
    "\nSeveral tasks are checked in turn.\nExit codes: 0 passed, 3 failed, 1 Mishap failed, 2 bad input.",
  )
  .action(async (task: string, options: CheckOptions) => {
    const { runCheck } = await import("../check/run-check.ts");
    await runCheck(task, options);
  });
