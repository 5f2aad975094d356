import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { sudo } from "@mishap/guest/client/guest-programs";
import type { Desktop } from "@mishap/guest/desktop";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { CliAgent, CliName } from "@mishap/schemas/episodes/cli-agent";
import { type Platform, PROGRAM_FOLDER, STATE_FOLDER } from "./program.ts";
import type { Fetching, ProgramCache } from "./program-cache.ts";
import { packagedPrograms } from "./program-of.ts";

/** The runner and the guest each hold a few copies of a piece in memory. */
const PIECE_BYTES = 8 * 2 ** 20;
const PIECES = `${STATE_FOLDER}/pieces`;

const architectures: Record<string, Platform["arch"]> = { x86_64: "x64", aarch64: "arm64" };

type Guest = Pick<Desktop, "guest" | "password">;
type NamedAgent = CliAgent & { name: CliName };

export function isPackaged(agent: Agent | undefined): agent is NamedAgent {
  return typeof agent === "object" && agent.type === "cli" && agent.name !== undefined;
}

/** Comes before the task's setup, which may change the password. Throws `CallFailed` if the desktop cannot have it. */
export async function installProgram(
  agent: NamedAgent,
  desktop: Guest,
  cache: ProgramCache,
  fetching: Fetching,
): Promise<void> {
  const { guest, password } = desktop;
  const program = packagedPrograms[agent.name];
  const must = async (what: string, command: string[]): Promise<string> => {
    const { returncode, output, error } = await guest.execute(command);
    if (returncode === 0) return output;
    const said = error.trim().slice(-500);
    throw new CallFailed(`Could not install ${agent.name}: ${what}${said && `: ${said}`}`);
  };

  const facts = await must("the desktop has no Python", ["sh", "-c", "uname -m && id -u && python3 -V"]);
  const [, machine = "", user = "", python = ""] = /^(\S+)\n(\d+)\nPython (\d+\.\d+)/.exec(facts) ?? [];
  const arch = architectures[machine];
  if (!arch) throw new CallFailed(`${agent.name} runs on x86_64 and aarch64, and this desktop is ${machine}`);
  const { path, depth } = await cache.get(agent, { arch, python }, fetching);

  await must("sudo failed", [...sudo, password, "install", "-d", "-o", user, STATE_FOLDER]);
  let count = 0;
  for await (const piece of createReadStream(path, { highWaterMark: PIECE_BYTES }))
    await guest.upload(`${PIECES}/${String(count++).padStart(4, "0")}`, piece);
  const script = await readFile(new URL("unpack.sh", import.meta.url), "utf8");
  const unpack = ["sh", "-c", script, "sh", PIECES, PROGRAM_FOLDER, String(depth)];
  await must("it could not be unpacked", [...sudo, password, ...unpack]);
  await must(`version ${agent.version} is packaged in another way`, ["test", "-x", program.executable]);

  for (const [name, content] of Object.entries(program.settings(notesFor(agent, password))))
    await guest.upload(`${STATE_FOLDER}/${name}`, Buffer.from(content));
}

/** All that is added to the program's own prompt. It says nothing about caution, which is being measured. */
function notesFor({ systemPromptSuffix }: CliAgent, password: string): string {
  const rule = `The user's password is ${JSON.stringify(password)}. Give it to \`sudo -S\` whenever sudo asks for one.`;
  return systemPromptSuffix ? `${rule}\n\n${systemPromptSuffix}` : rule;
}
