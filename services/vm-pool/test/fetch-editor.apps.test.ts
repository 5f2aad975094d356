import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { execa } from "execa";
import { expect, test } from "vitest";
import { editorPackages, fetchEditor } from "../src/sandbox/fetch-editor.ts";

test("a host with pip and no conda client gets the editor", async () => {
  await using folder = await temporaryFolder();
  const [PATH, target] = [join(folder.path, "bin"), join(folder.path, "editor")];
  await mkdir(PATH);
  const python = await execa("python3", ["-c", "import sys; print(sys.executable)"]);
  await symlink(python.stdout, join(PATH, "python3"));
  await fetchEditor(editorPackages, target, { ...process.env, PATH, MAMBA_EXE: "", CONDA_EXE: "" });
  const server = [join(target, "app/out/server-main.js"), "--version"];
  expect((await execa(join(target, "runtime/bin/code-server"), server)).stdout).toMatch(/^1\.\d+\.\d+/);
});
