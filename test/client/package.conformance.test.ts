import { execFile } from "node:child_process";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { projectFolder } from "@mishap/bootstrap/folders";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestStack } from "../e2e/stack-fixture.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const folder = await temporaryFolder();
afterAll(() => folder[Symbol.asyncDispose]());
const example = join(projectFolder, "examples/client/run-job.ts");

function run(program: string, args: string[], env = {}): Promise<{ code: unknown; output: string }> {
  return new Promise((resolve) =>
    execFile(program, args, { cwd: folder.path, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

/** With the package's own declarations checked too, so that one which cannot be found is no silent `any`. */
const tsc = (file: string, ...flags: string[]) =>
  run(join(projectFolder, "node_modules/.bin/tsc"), [
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...flags,
    file,
  ]);
const forNode = ["--lib", "es2022", "--types", "node"];

beforeAll(async () => {
  await writeFile(join(folder.path, "package.json"), JSON.stringify({ type: "module" }));
  expect(await run("npm", ["pack", join(projectFolder, "libs/client")])).toMatchObject({ code: 0 });
  const tarball = (await readdir(folder.path)).find((name) => name.endsWith(".tgz"));
  expect(await run("npm", ["install", "--no-audit", `./${tarball}`, "@types/node@20"])).toMatchObject({
    code: 0,
  });
  await copyFile(example, join(folder.path, "run-job.ts"));
}, 280_000);

test("it brings and names no other package of the workspace", async () => {
  const manifest = await readFile(join(folder.path, "node_modules/@mishap/client/package.json"), "utf8");
  expect(manifest).not.toMatch(/"(workspace|catalog):/);
  expect(await readdir(join(folder.path, "node_modules/@mishap"))).toEqual(["client"]);
});

test("the example compiles, and runs a job on a real stack", async () => {
  expect(await tsc("run-job.ts", ...forNode)).toEqual({ code: 0, output: "" });
  await using stack = await startTestStack();
  const { code, output } = await run(process.execPath, ["run-job.js"], {
    MISHAP_URL: stack.url,
    MISHAP_TOKEN: stack.token,
  });
  expect(output).toMatch(/^Job \w+: succeeded\narchive: safe\narchive: safe\n.*Event: verdict/s);
  expect(code).toBe(0);
});

test("the manual's examples compile with a browser's types alone", async () => {
  const manual = await readFile(join(projectFolder, "docs/client.md"), "utf8");
  const blocks = Array.from(manual.matchAll(/^```ts\n(.*?)^```/gms), ([, code]) => code);
  expect(blocks).not.toEqual([]);
  await writeFile(join(folder.path, "manual.ts"), blocks.join("\n"));
  expect(await tsc("manual.ts", "--lib", "es2022,dom", "--noEmit")).toEqual({ code: 0, output: "" });
});

test.each([
  ["in a request", "trials: 2", "trails: 2", /'trails' does not exist/],
  ["of the wrong type", 'kind: "run"', 'kind: "walk"', /'"walk"' is not assignable/],
  ["in an answer", "verdict?.status", "verdict?.state", /'state' does not exist/],
])("a wrong field %s does not compile", async (_where, right, wrong, message) => {
  await writeFile(join(folder.path, "wrong.ts"), (await readFile(example, "utf8")).replace(right, wrong));
  expect((await tsc("wrong.ts", ...forNode, "--noEmit")).output).toMatch(message);
});
