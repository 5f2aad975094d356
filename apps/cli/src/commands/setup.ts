import { Command } from "commander";
import { jsonOption, type OutputOptions, printResult } from "../output.ts";
import { prepareMachine } from "../stack/prepare-machine.ts";

export const setup = new Command("setup")
  .description("fetch the programs, build the desktop image and fill the caches now, not on first use")
  .addOption(jsonOption())
  .action(async (options: OutputOptions) => {
    await prepareMachine(process.env);
    const { rehearseStart } = await import("../stack/rehearse-start.ts");
    await rehearseStart(process.env);
    await printResult(options, { ok: true }, () => "This machine is ready to run desktops.");
  });
