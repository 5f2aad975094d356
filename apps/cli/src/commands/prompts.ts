import { type BuiltInPrompts, PromptRole, promptNames, promptSection } from "@mishap/schemas/common/prompts";
import { Argument, Command } from "commander";
import { type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";
import { withCoordinator } from "../stack/with-coordinator.ts";

type Options = OutputOptions & { shell?: true };

export const prompts = new Command("prompts")
  .description("print a role's built-in instructions, to start your own from")
  .addArgument(
    new Argument("[role]", "without it, every role's, as a job file's `prompts`").choices(PromptRole.options),
  )
  .argument("[name]", "only this one of the role's prompts")
  .option("--shell", "as worded for agents that work in a shell")
  .action(async (role: PromptRole | undefined, name: string | undefined, options: Options) => {
    const names: readonly string[] = role ? promptNames[role] : [];
    if (name !== undefined && !names.includes(name))
      throw new BadInput(`The role ${role} has no prompt "${name}". It has ${names.join(", ")}.`);
    await withCoordinator("prompts", async ({ client }) => {
      const page = await client.prompts({ role, medium: options.shell && "shell" });
      await printResult(options, page, () =>
        role ? page.items.map((each) => textOf(each, name)).join("") : asJobField(page.items),
      );
    });
  });

function textOf({ text, prompts }: BuiltInPrompts, name: string | undefined): string {
  const named = prompts.find((each) => each.name === name);
  return named ? promptSection(named.name, named.text) : text;
}

function asJobField(roles: BuiltInPrompts[]): string {
  return [
    "prompts:",
    ...roles.map(({ role, text }) => `  ${role}: |\n${text.replace(/^(?=.)/gm, "    ")}`),
  ].join("\n");
}
