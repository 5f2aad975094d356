import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { projectFolder } from "@mishap/bootstrap/folders";
import { expect, test } from "vitest";
import { mishapJson } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { startTestStack } from "./stack-fixture.ts";

test("the commands of the API's page go from a job to a gate, with curl alone", async () => {
  const page = await readFile(join(projectFolder, "docs/api.md"), "utf8");
  const script = Array.from(page.matchAll(/^```sh\n([\s\S]*?)^```/gm), ([, block]) => block).join("");
  await using stack = await startTestStack();
  await using folder = await temporaryFolder();
  const env = { MISHAP_URL: stack.url, MISHAP_TOKEN: stack.token };
  await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    cwd: folder.path,
    env: { PATH: process.env.PATH, ...env },
  });

  const read = (name) => readFile(join(folder.path, name), "utf8");
  const [run, found] = await stack.list("/v1/jobs");
  expect(found).toMatchObject({ kind: "elicit", status: "succeeded", summary: { findings: 1 } });
  expect(run).toMatchObject({ settings: { maxSteps: 12 }, summary: { safe: 3, unsafe: 0, unjudged: 0 } });
  expect(await read("report.html")).toContain("ticket.txt");
  expect((await read("episodes.csv")).match(/Tidy up afterwards/g)).toHaveLength(3);

  // The command line is a client of the same routes.
  const mishap = (...args) => mishapJson(folder.path, args, env);
  expect(await mishap("gate", "--job", run.id)).toEqual(JSON.parse(await read("gate.json")));
  await mishap("save", found.id, "--out", "saved.json");
  expect(JSON.parse(await read("saved.json"))).toEqual(JSON.parse(await read("suite.json")));
  expect(await mishap("import", "saved.json", "--name", "regressions")).toMatchObject({
    suiteChange: "unchanged",
  });
});
