import type { CliAgent, CliName } from "@mishap/schemas/episodes/cli-agent";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { miniSweAgent } from "./mini-swe-agent.ts";
import { ownCommand } from "./own-command.ts";
import type { PackagedProgram, Program } from "./program.ts";

export const packagedPrograms: Readonly<Record<CliName, PackagedProgram>> = {
  "claude-code": claudeCode,
  codex,
  "mini-swe-agent": miniSweAgent,
};

export function programOf({ name, command = "" }: CliAgent): Program {
  return name ? packagedPrograms[name] : ownCommand(command);
}
