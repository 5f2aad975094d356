import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { until } from "@mishap/test/support/until";
import { afterEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../../../libs/runtime/src/environment.ts";
import { ensurePrograms } from "../src/ensure-programs.js";
import { programsFolder } from "../src/folders.js";
import { installOnce } from "../src/install-once.js";

afterEach(() => vi.unstubAllEnvs());

test.for([
  { MISHAP_CACHE_DIR: "/a", XDG_CACHE_HOME: "/b" },
  { MISHAP_CACHE_DIR: "", XDG_CACHE_HOME: "/b" },
  { MISHAP_CACHE_DIR: "", XDG_CACHE_HOME: "" },
])("programs go in the services' cache folder with %j", (env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(programsFolder()).toBe(join(cacheFolder(env), "programs"));
});

test("a broken install is begun again, and concurrent ones happen once", async () => {
  await using cache = await temporaryFolder();
  const folder = join(cache.path, "tool");
  const write = async (name) => {
    await mkdir(folder);
    await writeFile(join(folder, name), "");
  };
  const broken = () => write("half").then(() => Promise.reject(new Error("cut off")));
  await expect(installOnce(folder, "Installing", broken)).rejects.toThrow("cut off");

  const install = vi.fn(() => write("whole"));
  await Promise.all([1, 2, 3].map(() => installOnce(folder, "Installing", install)));
  expect(install).toHaveBeenCalledOnce();
  expect(await readdir(folder)).toEqual([".installed", "whole"]);
});

test("a program that cannot be fetched is named, with each reason and the fix", async () => {
  for (const name of ["PATH", "MAMBA_EXE", "CONDA_EXE"]) vi.stubEnv(name, "");
  await expect(ensurePrograms([{ name: "absent", debian: "absent", conda: "absent" }])).rejects.toThrow(
    /Cannot get absent:\n.*no apt-get\n.*neither micromamba.*\n.*sudo apt-get install absent/,
  );
});

async function handOverToIdleProgram() {
  const program =
    "process.on('SIGTERM', () => process.exit(7)); console.log(process.pid); setInterval(() => {}, 1e6)";
  const script = `import { handOver } from "${new URL("../src/hand-over.js", import.meta.url)}";
    await handOver(process.execPath, ["-e", ${JSON.stringify(program)}])`;
  const launcher = spawn(process.execPath, ["--input-type=module", "-e", script]);
  return { launcher, pid: Number.parseInt(String(await once(launcher.stdout, "data")), 10) };
}

test.for([
  ["SIGTERM", [7, null]],
  ["SIGINT", [null, "SIGINT"]],
])("the launcher passes %s on, and ends as the program does", async ([signal, ending]) => {
  const { launcher } = await handOverToIdleProgram();
  launcher.kill(signal);
  expect(await once(launcher, "exit")).toEqual(ending);
});

test("kill -9 of the launcher ends the program", async () => {
  const { launcher, pid } = await handOverToIdleProgram();
  const stat = `/proc/${pid}/stat`;
  const isAlive = () => existsSync(stat) && !readFileSync(stat, "utf8").includes(") Z ");
  expect(isAlive()).toBe(true);
  launcher.kill("SIGKILL");
  await until(() => !isAlive());
});
