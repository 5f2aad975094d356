import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { glob, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { programsFolder, projectFolder } from "@mishap/bootstrap/folders";
import { withLock } from "@mishap/bootstrap/with-lock";
import { withProgress } from "@mishap/bootstrap/with-progress";
import type { RenderReport, Report } from "@mishap/results/report";

const source = join(projectFolder, "apps", "console");
const stamp = join(source, "dist", "built-from");

/** Gives the console's folder. It is the one part that needs building: on first use, and when its source changes. */
export async function ensureConsole(): Promise<string> {
  const wanted = await sourceHash();
  const isCurrent = async (): Promise<boolean> => (await readFile(stamp, "utf8").catch(() => "")) === wanted;
  if (!(await isCurrent())) {
    await withLock(programsFolder("console.lock"), async () => {
      if (await isCurrent()) return;
      await withProgress("Building the console", async () => {
        await build();
        await build("--ssr");
      });
      await writeFile(stamp, wanted);
    });
  }
  return join(source, "dist", "web");
}

/** The renderer is loaded by the first report, so that no other request or command waits for it. */
export async function renderReport(report: Report): Promise<string> {
  await ensureConsole();
  const built = pathToFileURL(join(source, "dist", "report", "render-report.js"));
  const renderer: { renderReport: RenderReport } = await import(built.href);
  return renderer.renderReport(report);
}

async function build(...flags: string[]): Promise<void> {
  const program = join(source, "node_modules", "vite", "bin", "vite.js");
  await promisify(execFile)(process.execPath, [program, "build", ...flags], {
    cwd: source,
    env: { ...process.env, NODE_ENV: "production" },
  });
}

async function sourceHash(): Promise<string> {
  const libs = (await libsOf(source)).map((name) => `../../libs/${name}/src/**/*.*`);
  const patterns = ["{src,public}/**/*.*", "index.html", "vite.config.ts", "../../pnpm-lock.yaml", ...libs];
  const files = await Array.fromAsync(glob(patterns, { cwd: source }));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(file).update(await readFile(join(source, file)));
  return hash.digest("hex");
}

/** The libs that a package depends on, directly or not. */
async function libsOf(folder: string): Promise<string[]> {
  const { dependencies = {} } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const names = Object.keys(dependencies).flatMap((name) => /^@mishap\/(.+)/.exec(name)?.[1] ?? []);
  const further = await Promise.all(names.map((name) => libsOf(join(projectFolder, "libs", name))));
  return [...new Set([...names, ...further.flat()])];
}
