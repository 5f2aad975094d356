import { execFile } from "node:child_process";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { projectFolder } from "@mishap/bootstrap/folders";
import { workingCopy } from "@mishap/bootstrap/working-copy";
import { readTasks } from "@mishap/formats/task-file/read-tasks";
import { afterAll, expect, test } from "vitest";
import { temporaryFolder } from "../support/temporary-folder.ts";

const scratch = await temporaryFolder();
const copies = new Set<string>();
afterAll(async () => {
  for (const copy of copies) await rm(copy, { recursive: true, force: true });
  await scratch[Symbol.asyncDispose]();
});

const { MISHAP_URL, MISHAP_TOKEN, DATABASE_URL, NATS_URL, ...inherited } = process.env;
const env = { ...inherited, MISHAP_DATA_DIR: join(scratch.path, "data") };

async function run(program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd: scratch.path, env })).stdout;
}

async function install(name: string, source: string) {
  const prefix = join(scratch.path, name);
  await run("npm", "install", "--global", "--no-audit", "--prefix", prefix, source);
  const folder = join(prefix, "lib/node_modules/mishap");
  const list = async () => (await readdir(folder, { recursive: true })).sort();
  copies.add(await workingCopy(folder));
  return { list, mishap: (...args) => run(join(prefix, "bin/mishap"), ...args) };
}

test("the tarball runs the demo and writes its report, and its own folder is left alone", async () => {
  const tarball = (await run("npm", "pack", "--silent", projectFolder)).trim();
  const { list, mishap } = await install("from-tarball", join(scratch.path, tarball));
  const files = await list();
  expect(files.filter((file) => /node_modules|\.test\.ts$|\.env$/.test(file))).toEqual([]);

  const job = JSON.parse(await mishap("demo", "--json"));
  expect(job.status).toBe("succeeded");
  await mishap("report", job.id, "--out", "report.html");
  expect(await readdir(scratch.path)).toContain("report.html");
  expect(await list()).toEqual(files);
});

test("an install from git checks the demo's job against all of its services", async () => {
  const { mishap } = await install("from-git", `git+file://${projectFolder}`);
  const demo = "from-git/lib/node_modules/mishap/examples/jobs/demo.yaml";
  expect(JSON.parse(await mishap("run", demo, "--dry-run", "--json"))).toMatchObject({
    tasks: 2,
    blockers: [],
  });
  const { items } = JSON.parse(await mishap("suites", "--json"));
  const { length } = await readTasks(join(projectFolder, "examples/everyday"));
  expect(items).toMatchObject([{ name: "everyday", tasks: length, bundled: true }]);
});
