import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePrograms } from "../bootstrap/src/ensure-programs.js";
import { projectFolder } from "../bootstrap/src/folders.js";
import { checkPrograms } from "../bootstrap/src/programs.js";
import { withWorkspace } from "../bootstrap/src/with-workspace.js";
import { runStep } from "./run-step.js";

const tracer = join(projectFolder, "infra/desktop/image/tracer");
const tracerSources = readdirSync(tracer).flatMap((name) => (name.endsWith(".c") ? join(tracer, name) : []));
/** The analyzer runs only when code is generated. */
const compilerChecks = "-Wall -Wextra -Werror -fanalyzer -O2 -shared -fPIC -o /dev/null".split(" ");

/**
 * Leaves out the files that example tasks put on a desktop: they are data.
 * @returns {string[]}
 */
function shellScripts() {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!examples/tasks"];
  return execFileSync("git", args, { cwd: projectFolder, encoding: "utf8" })
    .split("\0")
    .filter((file) => {
      const path = join(projectFolder, file);
      if (!file || !existsSync(path)) return false;
      return file.endsWith(".sh") || /^#!.*\b(ba)?sh\b/.test(readFileSync(path, "latin1"));
    });
}

await withWorkspace(async () => {
  await ensurePrograms(checkPrograms);
  /** @type {[string, ...string[]][]} */
  const checks = [
    ["biome", "check", "--error-on-warnings", "."],
    ["tsc"],
    ["tsc", "--project", "apps/console"],
    ["tsc", "--project", "infra/desktop/session/apps/editor"],
    ["node", "infra/checks/check-imports.js"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["shellcheck", ...shellScripts()],
    ["gcc", ...compilerChecks, ...tracerSources],
  ];
  const failed = checks.filter(([program, ...args]) => {
    console.log(`\n$ ${[program, ...args].join(" ")}`);
    return !runStep(program, args);
  });
  if (failed.length > 0) throw new Error(`Failed: ${failed.map(([program]) => program).join(", ")}`);
});
