import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CallFailed, JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import type { Download, Platform } from "./program.ts";

const machines = { x64: "x86_64", arm64: "aarch64" };

/** "Could not find a version that satisfies the requirement six==9 (from versions: 1.15.0, 1.16.0)" */
const unknownVersion = /satisfies the requirement (\S+) \(from versions: (?!none)/;
/** Of an index that does not answer, pip says only that it has no versions. */
const outage = /from versions: none|Max retries exceeded|HTTP error (5|429)|timed out|Connection broken/;

/**
 * Unpacks wheels through the host's own pip, which then runs none of their code. In each of the `lists` of
 * requirements, all have hashes or none. `scripts` are put beside the packages, by name.
 */
export function fromPypi(
  lists: string[],
  scripts: Record<string, string>,
  { arch, python }: Platform,
): Download["fetch"] {
  return async (file, { folder, run }) => {
    for (const list of lists) {
      await writeFile(join(folder, "requirements.txt"), list);
      const { code, errors } = await run([
        ...["python3", "-m", "pip", "install", "--requirement=requirements.txt", "--target=packages"],
        ...["--only-binary=:all:", "--no-deps", "--no-compile", "--no-user", `--python-version=${python}`],
        ...["manylinux_2_28", "manylinux2014"].map((system) => `--platform=${system}_${machines[arch]}`),
        ...["--quiet", "--no-input", "--no-cache-dir", "--disable-pip-version-check", "--retries=0"],
      ]);
      if (code !== 0) throw failure(errors);
    }
    for (const [name, text] of Object.entries(scripts))
      await writeFile(join(folder, "packages", name), text, { mode: 0o755 });
    const { code, errors } = await run(["tar", "--create", "--file", file, "packages"]);
    if (code !== 0) throw new JobBlocked(errors.trim());
  };
}

function failure(errors: string): Error {
  const unknown = unknownVersion.exec(errors)?.[1];
  if (unknown) return new CallFailed(`pip's index has no wheel of ${unknown} for this desktop`);
  const lines = errors.trim().split("\n");
  const cause = (lines.find((line) => line.startsWith("ERROR")) ?? lines.at(-1))?.slice(0, 300);
  return outage.test(errors)
    ? new Outage(`pip's index does not answer: ${cause}`)
    : new JobBlocked(`pip failed: ${cause}`);
}
