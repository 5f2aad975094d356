import { cp, glob, mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { execa } from "execa";
import { findCondaClient, installFromCondaForge, installThroughPip } from "./conda-forge.ts";

/** VS Code's open-source build with a server, which Debian lacks, and the Node that it was compiled for. */
export const editorPackages = ["code-server=4.114.0", "nodejs=22"];

/** Fills `target` with the start of the image's /usr/share/code. `customize-editor.sh` adds the rest. */
export async function fetchEditor(
  packages: string[],
  target: string,
  env: Environment,
  signal?: AbortSignal,
): Promise<void> {
  // Not in the cache folder, since the client writes this path into some libraries, where a guest could read it.
  await using scratch = await mkdtempDisposable(join(tmpdir(), "mishap-editor-"));
  const prefix = join(scratch.path, "prefix");
  const install = findCondaClient(env) ? installFromCondaForge : installThroughPip;
  await install(prefix, packages, env, signal).catch((error) => {
    throw new Error(`Cannot get the code editor from conda-forge: ${errorMessage(error)}`);
  });

  const copy = (from: string, to: string): Promise<void> =>
    cp(join(prefix, from), join(target, to), { recursive: true, verbatimSymlinks: true });
  await copy("share/code-server/lib/vscode", "app");
  for (const notice of ["LICENSE", "ThirdPartyNotices.txt"])
    await copy(`share/code-server/${notice}`, notice);
  // By another name, so that `pkill node` spares the editor.
  await copy("bin/node", "runtime/bin/code-server");
  for await (const library of glob("lib/*.so*", { cwd: prefix })) await copy(library, `runtime/${library}`);
  // `makeReadable` would leave no program executable.
  await execa("chmod", ["-R", "u=rwX,go=rX", target]);
}
