import { spawnSync } from "node:child_process";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { expect, test } from "vitest";
import { projectFolder } from "../../bootstrap/src/folders.js";

const files = {
  "services/judge/package.json": '{ "name": "@mishap/judge", "exports": { "./*": "./src/*.ts" } }',
  "services/judge/src/main.ts": 'import "../../../libs/bus/src/bus.ts"; export type Judge = 1;',
  "apps/cli/src/allowed.ts": 'import "@mishap/judge/main";',
  "libs/bus/src/bus.ts": "export {};",
  "services/analyzer/src/by-name.ts": 'import type { Judge } from "@mishap/judge/main";',
  "services/analyzer/src/lazily.ts": 'await import("../../judge/src/main.ts");',
  "services/analyzer/src/undeclared.ts": 'import "@mishap/perturber/main";',
  "libs/bus/src/upward.ts": 'import "@mishap/judge/main";',
  "libs/schemas/src/sideways.ts": 'import "../../bus/src/bus.ts";',
  "libs/guest/src/knows-tasks.ts": 'import "../../osworld/src/setup.ts";',
  "libs/osworld/src/setup.ts": "export {};",
  "services/coordinator/src/api/route.ts": 'import "../store/rows.ts";',
  "services/coordinator/src/jobs/plan.ts": "export type Plan = 1;",
  "services/coordinator/src/jobs/query.ts": 'import "kysely";',
  "services/coordinator/src/store/rows.ts": 'import "kysely";',
  "services/coordinator/src/engine/upward.ts": 'import type { Plan } from "../jobs/plan.ts";',
  "services/coordinator/src/method/stores.ts": 'import "../store/rows.ts";',
  "services/coordinator/src/method/reads.ts": 'import "node:fs";',
  "services/coordinator/src/jobs/handed.ts": 'export const read = (db) => db.selectFrom("jobs");',
  "services/coordinator/src/method/rule.ts": "export {};",
  "services/coordinator/src/bridge.ts": 'export * from "./method/rule.ts";',
  "services/coordinator/src/engine/by-file.ts": 'import "../bridge.ts";',
  "services/coordinator/src/money/bridge.ts": 'export * from "../method/rule.ts";',
  "services/coordinator/src/engine/by-folder.ts": 'import "../money/bridge.ts";',
  "libs/runtime/src/knows-tasks.ts": 'import "../../osworld/src/setup.ts";',
  "node_modules/kysely/index.js": "",
  "apps/cli/src/files/a.ts": 'import type { B } from "./b.ts";',
  "apps/cli/src/files/b.ts": 'import "./a.ts"; export type B = 1;',
  // No file here leads back to itself, but the folders do.
  "apps/cli/src/deep/x/from.ts": 'import "../y/below/to.ts";',
  "apps/cli/src/deep/y/from.ts": 'import "../z/to.ts";',
  "apps/cli/src/deep/z/from.ts": 'import "../x/to.ts";',
  "apps/cli/src/deep/x/to.ts": "export {};",
  "apps/cli/src/deep/y/below/to.ts": "export {};",
  "apps/cli/src/deep/z/to.ts": "export {};",
};

test("the import rules catch each way of going against the layers, and nothing else", async () => {
  await using folder = await temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder.path, name)), { recursive: true });
    await writeFile(join(folder.path, name), text);
  }
  await mkdir(join(folder.path, "node_modules/@mishap"), { recursive: true });
  await symlink("../../services/judge", join(folder.path, "node_modules/@mishap/judge"));

  const { status, stdout } = spawnSync(
    process.execPath,
    [join(projectFolder, "infra/checks/check-imports.js")],
    {
      cwd: folder.path,
      encoding: "utf8",
    },
  );
  expect(stdout.match(/^\S+: \S+/gm)?.sort()).toEqual([
    "all-sql-is-in-the-store: services/coordinator/src/jobs/handed.ts",
    "all-sql-is-in-the-store: services/coordinator/src/jobs/query.ts",
    "every-import-resolves: services/analyzer/src/undeclared.ts",
    "imports-run-downward: libs/bus/src/upward.ts",
    "imports-run-downward: libs/guest/src/knows-tasks.ts",
    "imports-run-downward: libs/runtime/src/knows-tasks.ts",
    "imports-run-downward: libs/schemas/src/sideways.ts",
    "imports-run-downward: services/coordinator/src/engine/by-file.ts",
    "imports-run-downward: services/coordinator/src/engine/by-folder.ts",
    "imports-run-downward: services/coordinator/src/engine/upward.ts",
    expect.stringMatching("^no-circle: apps/cli/src/deep/[xyz]/from.ts"),
    expect.stringMatching("^no-circle: apps/cli/src/files/[ab].ts"),
    "no-circle: libs/bus/src/upward.ts",
    "services-meet-only-on-the-bus: services/analyzer/src/by-name.ts",
    "services-meet-only-on-the-bus: services/analyzer/src/lazily.ts",
    "the-method-sees-only-a-scope: services/coordinator/src/method/reads.ts",
    "the-method-sees-only-a-scope: services/coordinator/src/method/stores.ts",
  ]);
  expect(status).toBe(1);
});
