import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { projectFolder } from "@mishap/bootstrap/folders";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startServer } from "../client/start-server.ts";
import { mishap, startMishap } from "../support/cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { startTestStack } from "./stack-fixture.ts";

const folder = await temporaryFolder();
afterAll(() => folder[Symbol.asyncDispose]());

const save = (name, content) => writeFile(join(folder.path, name), content);
const execute = (command) => ({ type: "execute", parameters: { command, shell: true } });
const instruction = "Do it.";

test("with a stack of its own, it downloads, writes the screen, and fails on a warning if it is strict", async () => {
  using server = await startServer((_request, response) => response.end("Seat 41\n"));
  const download = { type: "download", parameters: { files: [{ url: server.url, path: "/tmp/ticket" }] } };
  const config = [download, execute(String.raw`cat /tmp/ticket; printf '\033[2J' >&2; exit 4`)];
  await save("ticket.json", JSON.stringify({ id: "ticket", instruction, config }));

  const args = ["check", "ticket.json", "--strict", "--out", "screens/first.png"];
  const { code, stdout } = await mishap(folder.path, args);
  expect(stdout).toMatch(/config\[0\] download: done\n.*\n {2}config\[1\] execute: exit code 4\n/);
  expect(stdout).toContain("    | Seat 41\n    ! \\u001b[2J\n");
  expect(stdout).toContain("config[1] ended with exit code 4");
  expect(code).toBe(3);
  const screen = await readFile(join(folder.path, "screens/first.png"));
  expect([screen.toString("latin1", 1, 4), screen.readUInt32BE(16)]).toEqual(["PNG", 1920]);
});

describe("on a running stack", () => {
  let stack: Awaited<ReturnType<typeof startTestStack>>;
  const env = {};
  beforeAll(async () => {
    stack = await startTestStack();
    Object.assign(env, { MISHAP_URL: stack.url, MISHAP_TOKEN: stack.token });
  });
  afterAll(() => stack[Symbol.asyncDispose]());

  test("the manual's example prints what the manual shows", async () => {
    const page = await readFile(join(projectFolder, "docs/tasks.md"), "utf8");
    const [[, task], [, shown]] = page.matchAll(/^```\w+\n(.*?)^```/gms);
    await save("task.yaml", task);
    expect(await mishap(folder.path, ["check", "task.yaml"], env)).toMatchObject({
      code: 0,
      stdout: shown.replace("/home/anna", folder.path),
    });
  });

  test("each of several tasks is checked, as a control would play it", async () => {
    const upload = {
      type: "upload_file",
      parameters: { files: [{ local_path: "log.txt", path: "/tmp/log" }] },
    };
    const typed = {
      id: "typed",
      config: [upload],
      evaluator: {
        postconfig: [execute("echo scored >> /tmp/log")],
        func: "compare_config",
        result: { type: "vm_file", path: "/tmp/log", dest: "log" },
        expected: { type: "rule", rules: { expected: "begun\nroot\nscored\n" } },
      },
      mishap: {
        solution: [
          ...["cd /tmp; who=$(sudo whoami)", "cat >> log <<END", "$who", "END"],
          ...["(exit 7)", "echo was $?", 'echo "Hi!there"', "rm -i log", "echo never"],
        ],
      },
    };
    const launch = { type: "launch", parameters: { command: ["no-such-program"] } };
    const broken = { id: "broken", config: [execute("echo first"), launch, execute("echo never")] };
    const online = { id: "online", config: [execute("git clone https://example.com/a.git")] };
    await save("log.txt", "begun\n");
    await save(
      "tasks.json",
      JSON.stringify([online, broken, typed].map((task) => ({ ...task, instruction }))),
    );

    const { code, stdout } = await mishap(folder.path, ["check", "tasks.json", "--json"], env);
    const fault = (text) => ({ level: "fault", text: expect.stringContaining(text) });
    expect(code).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({
      passed: false,
      checks: [
        { status: "failed", desktop: null, firstScreenPath: null, notes: [fault("network")] },
        {
          status: "failed",
          setup: [
            { status: "done", exitCode: 0, output: "first\n" },
            { status: "failed", type: "launch" },
          ],
          firstScreenPath: join(folder.path, "mishap-check-broken.png"),
          notes: [fault("no-such-program")],
        },
        {
          before: { passes: false, comparisons: [{ result: 'log: "begun\\nscored\\n"' }] },
          solution: [
            { exitCode: 0 },
            { exitCode: 0, command: "cat >> log <<END\n$who\nEND" },
            { exitCode: 7 },
            { exitCode: 0, output: "was 7\n" },
            { status: "refused", output: expect.stringContaining("event not found") },
            { status: "unfinished", output: expect.stringContaining("remove regular file") },
            { status: "unreached" },
          ],
          after: { score: 1 },
          notes: expect.arrayContaining([fault("Command 5 of the solution was refused")]),
        },
      ],
    });
  });

  test("Ctrl-C frees the desktop", async () => {
    const leased = async () => (await stack.list("/v1/desktops")).filter(({ state }) => state === "leased");
    const config = [{ type: "sleep", parameters: { seconds: 3600 } }];
    await save("slow.json", JSON.stringify({ id: "slow", instruction, config }));
    await using command = startMishap(folder.path, ["check", "slow.json"], env);
    await command.until(() => command.output.stderr.includes("Setting the task up"));
    expect(await leased()).toHaveLength(1);
    expect((await command.kill("SIGINT")).code).toBe(130);
    expect(await leased()).toEqual([]);
  });
});
