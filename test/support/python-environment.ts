import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaFolder, installFromCondaForge } from "@mishap/bootstrap/conda-forge";
import { programsFolder } from "@mishap/bootstrap/folders";
import { installOnce } from "@mishap/bootstrap/install-once";
import { runQuietly } from "@mishap/bootstrap/run-quietly";
import { sha256 } from "@mishap/runtime/sha256";

/** From conda-forge, because the machine's own may be too old, or lack `venv`. */
const PYTHON = "python=3.13";

/**
 * The `bin` folder of a virtual environment that holds what a requirements file pins. It is made once for each
 * content of that file.
 */
export async function pythonEnvironment(requirements: URL): Promise<string> {
  const file = fileURLToPath(requirements);
  const name = basename(file).split(".")[0];
  const folder = programsFolder(
    `pypi-${name}-${sha256(PYTHON + (await readFile(file, "utf8"))).slice(0, 12)}`,
  );
  await installFromCondaForge(PYTHON);
  await installOnce(folder, `Getting ${name} from PyPI`, async () => {
    await runQuietly(join(condaFolder(PYTHON), "bin", "python"), ["-m", "venv", folder]);
    await runQuietly(join(folder, "bin", "pip"), ["install", "--no-compile", "--requirement", file]);
  });
  return join(folder, "bin");
}
