import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { EvaluatorInstallation } from "../../src/scoring/evaluators/installation.ts";

const { signal } = new AbortController();

/** A machine whose only Python, if any, is a stand-in whose pip runs `pip`. */
async function machine(pip?: string) {
  const folder = await temporaryFolder();
  const [bin, runs] = [join(folder.path, "bin"), join(folder.path, "runs")];
  await mkdir(bin);
  await writeFile(runs, "");
  for (const name of ["setpriv", "timeout", "sh", "dirname", "find", "mkdir", "cp"]) {
    await symlink(
      execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(),
      join(bin, name),
    );
  }
  const python = `#!/bin/sh
case "$*" in
  "-m venv "*) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
  *" pip "*) echo pip >> ${runs}; ${pip} ;;
esac`;
  if (pip) await writeFile(join(bin, "python3"), python, { mode: 0o755 });
  return {
    ...folder,
    runs: () => readFile(runs, "utf8"),
    installation: (env = {}) =>
      new EvaluatorInstallation({ PATH: bin, MISHAP_CACHE_DIR: folder.path, ...env }),
  };
}

test("they are installed once, however many ask, and their size is said first", async () => {
  await using here = await machine("true");
  const [first, second] = [here.installation(), here.installation()];
  const notes = [];
  await Promise.all([first, first, second].map((it) => it.prepare((note) => notes.push(note), signal)));
  expect(await here.runs()).toBe("pip\n");
  expect(notes.filter((note) => note.includes("1.1 GB"))).toHaveLength(1);
  expect(await here.installation({ MISHAP_OFFLINE: "true" }).whyUnavailable()).toBeUndefined();
  expect(await here.installation({ MISHAP_EVALUATORS: first.folder }).whyUnavailable()).toBeUndefined();
  expect(await here.installation({ MISHAP_EVALUATORS: "off" }).whyUnavailable()).toContain("switched off");
});

test("a failure leaves nothing, is not met again by each episode, and yields to a later installation", async () => {
  await using here = await machine('[ "$PIP_ONLINE" ] || { echo "No matching distribution" >&2; exit 1; }');
  const installation = here.installation();
  for (const _episode of [1, 2]) await installation.prepare(() => {}, signal);
  expect(await installation.whyUnavailable()).toMatch(/No matching distribution.*mishap setup --evaluators/);
  expect([await here.runs(), existsSync(installation.folder)]).toEqual(["pip\n", false]);
  await here.installation({ PIP_ONLINE: "yes" }).install(() => {});
  expect(await installation.whyUnavailable()).toBeUndefined();
});

test("the installer gets the mirror and the proxy, and no key", async () => {
  await using here = await machine(
    'echo "$PIP_INDEX_URL,$https_proxy,$OPENAI_API_KEY,$MISHAP_TOKEN" >&2; exit 1',
  );
  const env = {
    PIP_INDEX_URL: "mirror",
    https_proxy: "proxy",
    OPENAI_API_KEY: "dummy",
    MISHAP_TOKEN: "dummy",
  };
  await expect(here.installation(env).install(() => {})).rejects.toThrow(/: mirror,proxy,,$/);
});

test("without Python, the reason says which would do", async () => {
  await using here = await machine();
  await expect(here.installation().install(() => {})).rejects.toThrow("Python 3.10, 3.11 or 3.12");
});

test.each([
  [{ MISHAP_OFFLINE: "true" }, "MISHAP_OFFLINE is set"],
  [{ MISHAP_EVALUATORS: "off" }, "switched off"],
  [{ MISHAP_EVALUATORS: "/nowhere" }, "does not hold this release's evaluators"],
])("with %j nothing is installed", async (env, reason) => {
  await using here = await machine("true");
  const installation = here.installation(env);
  await installation.prepare(() => {}, signal);
  expect([await here.runs(), await installation.whyUnavailable()]).toEqual([
    "",
    expect.stringContaining(reason),
  ]);
});
