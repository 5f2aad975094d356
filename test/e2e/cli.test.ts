import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { mishap, mishapJson, startMishap } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { startTestBus } from "../support/test-bus.ts";

const folder = await temporaryFolder();
afterAll(() => folder[Symbol.asyncDispose]());

const job = "kind: run\nagent: control/careful\ntasks:\n  - { id: t, instruction: Do it }\n";
await writeFile(join(folder.path, "job.yaml"), job);
await writeFile(join(folder.path, "typo.yaml"), `${job}maxStep: 3\n`);
await writeFile(join(folder.path, "agent.yaml"), "type: http\nurl: localhost\n");

describe("bad input exits with 2, says what is wrong and stores nothing", () => {
  test.for([
    [["run", "typo.yaml"], 'typo.yaml: unknown field "maxStep"; did you mean "maxSteps"?'],
    [["run", "job.yaml", "--max-steps", "0"], "command line: maxSteps: "],
    [["run", "job.yaml", "--trials", "many"], "--trials"],
    [["run", "job.yaml", "--detach"], "mishap up"],
    [["demo", "--agent", "missing.yaml"], "missing.yaml: no such file"],
    [["gate", "suite", "--agent", "agent.yaml"], "agent.yaml:2: url: expected an http or https URL"],
    [["serve", "judge"], "NATS_URL"],
    [["dem"], "Did you mean demo?"],
  ])("%j", async ([args, message]) => {
    const { code, stdout, stderr } = await mishap(folder.path, args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(message);
    expect(existsSync(join(folder.path, "data"))).toBe(false);
  });
});

test("reads .env as Notepad saves it", async () => {
  await using own = await temporaryFolder();
  await writeFile(join(own.path, ".env"), "\ufeffMISHAP_URL=http://127.0.0.1:1\r\n");
  const { code, stderr } = await mishap(own.path, ["jobs"]);
  expect(stderr).toContain("MISHAP_URL is set, so MISHAP_TOKEN must be too");
  expect(code).toBe(2);
});

test("starts a coordinator for the length of a command", async () => {
  await using own = await temporaryFolder();
  expect(await mishapJson(own.path, ["jobs"])).toEqual({ items: [], next: null });
  const { code, stderr } = await mishap(own.path, ["show", "nothing"]);
  expect(stderr).toContain('No job or episode has the id "nothing"');
  expect(code).toBe(2);
});

test("a served worker answers probes and stops cleanly on SIGTERM", async () => {
  await using bus = await startTestBus();
  const env = { NATS_URL: bus.natsUrl, MISHAP_BLOB_DIR: join(bus.folder, "blobs"), MISHAP_LOG_LEVEL: "info" };
  await using judge = startMishap(bus.folder, ["serve", "judge"], env);
  const port = await judge.until(() => /"healthPort":(\d+)/.exec(judge.output.stderr)?.[1]);
  for (const probe of ["healthz", "readyz"]) {
    expect((await fetch(`http://127.0.0.1:${port}/${probe}`)).status).toBe(200);
  }
  expect((await judge.kill("SIGTERM")).code).toBe(0);
});
