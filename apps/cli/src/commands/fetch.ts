import type { Platform } from "@mishap/agent-runner/agents/cli/programs/program";
import { ProgramCache, usualPlatform } from "@mishap/agent-runner/agents/cli/programs/program-cache";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { CliName, CliVersion } from "@mishap/schemas/episodes/cli-agent";
import { Command, Option } from "commander";
import { note, type OutputOptions, printResult } from "../output.ts";
import { BadInput } from "../report-failure.ts";

const PATIENCE_MS = 10_000;

export const fetchAgents = new Command("fetch")
  .description("fetch installed agents now, for a runner that cannot reach npm or PyPI")
  .argument("<agents...>", `${CliName.options.join(", ")}, each with any @VERSION`)
  .addOption(
    new Option("--arch <arch>", "the desktops'").choices(["x64", "arm64"]).default(usualPlatform.arch),
  )
  .addOption(
    new Option("--python <version>", "the desktops', for mini-swe-agent")
      .choices(["3.10", "3.11", "3.12"])
      .default(usualPlatform.python),
  )
  .action(async (written: string[], options: OutputOptions & Platform) => {
    // The setting holds back runners. Here, to fetch is what was asked for.
    const cache = new ProgramCache({ ...process.env, MISHAP_OFFLINE: "false" });
    const fetching = {
      logger: { warn: note },
      patienceMs: PATIENCE_MS,
      giveUp: (last: Error): Error => last,
    };
    const files: string[] = [];
    for (const agent of written.map(parseAgent)) {
      const { path } = await cache.get(agent, options, fetching).catch((error) => {
        throw error instanceof CallFailed ? new BadInput(error.message) : error;
      });
      files.push(path);
    }
    await printResult(options, { files }, () => files.join("\n"));
  });

function parseAgent(written: string): { name: CliName; version?: string } {
  const [, given, version] = /^([^@]*)(?:@(.*))?$/s.exec(written) ?? [];
  const name = CliName.safeParse(given).data;
  if (name && CliVersion.optional().safeParse(version).success) return { name, version };
  throw new BadInput(
    `${written} is not one of ${CliName.options.join(", ")}, alone or with an exact version, as in codex@0.177.4`,
  );
}
