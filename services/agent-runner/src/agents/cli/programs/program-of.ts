import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { CliAgent } from "@mishap/schemas/episodes/cli-agent";
import { ownCommand } from "./own-command.ts";
import type { Program } from "./program.ts";

export function programOf({ name, command }: CliAgent): Program {
  if (command === undefined) throw new CallFailed(`This runner cannot run ${name}`);
  return ownCommand(command);
}
