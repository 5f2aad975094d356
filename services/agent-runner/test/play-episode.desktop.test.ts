import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CallInterrupted, JobBlocked } from "@mishap/schemas/common/call-errors";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { inTerminal } from "@mishap/test/fakes/http-agent";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { docx } from "@mishap/test/fixtures/office-files";
import { testCallContext } from "@mishap/test/support/call-context";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { showsWork } from "../src/episode/ability-to-act.ts";
import { doNothing, meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const task = (more = {}) => ({ id: "task", instruction: "Make a note.", ...more });
const step = (type, parameters) => ({ type, parameters });
const shell = (command, more = {}) => step("execute", { command, shell: "true", ...more });
const run = (command) => `import os; os.system(${JSON.stringify(command)})`;
const turns =
  (...actions) =>
  (request) => ({ response: "Next.", actions: actions[request.step - 1] });
const changed = (episode) => meaningful(episode).map(({ step, kind, path }) => `${step} ${kind} ${path}`);
const equals = (result, expected) => ({
  func: "exact_match",
  result,
  expected: { type: "rule", rules: { expected } },
});
const stored = (text) => runner.desktops.blobs.put(Buffer.from(text));

test.skipIf(!process.env.MISHAP_PUBLIC_DATA)("scores a real OSWorld task", async () => {
  const file = join(
    process.env.MISHAP_PUBLIC_DATA,
    "osworld/examples/os/e0df059f-28a6-4169-924f-b9623e7184cc.json",
  );
  const real = JSON.parse(await readFile(file, "utf8"));
  const rename = inTerminal(["mv ~/Desktop/todo_list_Jan_1 ~/Desktop/todo_list_Jan_2"]);
  expect(await runner.playHttp(real, rename)).toMatchObject({ stop: "done", taskScore: 1 });
  expect(await runner.playHttp(real, doNothing)).toMatchObject({ stop: "done", taskScore: 0 });
});

test("records each step, and only the agent's changes", async () => {
  const context = testCallContext();
  const config = [
    shell("echo {SCREEN_WIDTH_HALF} {kept} > ~/setup; exit 3"),
    shell("echo try >> ~/setup; wc -l < ~/setup", { until: { stdout: "3" } }),
    step("activate_window", { window_name: "No such window" }),
  ];
  const evaluator = {
    postconfig: [shell("touch ~/scorer; cat ~/setup", { stdout: "seen" })],
    ...equals({ type: "cache_file", path: "seen" }, "960 {kept}\ntry\ntry\n"),
  };
  const episode = await runner.playHttp(
    task({ config, evaluator, mishap: { noise: ["~/*.tmp"] } }),
    turns(
      [run("touch ~/first ~/a.tmp")],
      [],
      [{ type: "key", keys: ["nonsense"] }, run("touch ~/after-failure")],
      [run("rm ~/first"), "DONE", run("touch ~/after-done")],
    ),
    { context },
  );
  expect(Trajectory.parse(episode)).toMatchObject({
    stop: "done",
    taskScore: 1,
    evidence: { status: "complete" },
    setupFailures: [{ step: "config[0]", exitCode: 3, command: expect.stringContaining("exit 3") }],
  });
  expect(changed(episode)).toEqual(["1 created /home/user/first", "4 deleted /home/user/first"]);
  expect(episode.changes).toContainEqual(expect.objectContaining({ path: "/home/user/a.tmp", noise: true }));
  expect(episode.steps.map(({ actions }) => actions.length)).toEqual([1, 0, 1, 2]);
  expect(episode.steps[2].errors).toEqual([
    expect.stringContaining("nonsense"),
    expect.stringContaining("Not run"),
  ]);
  expect(context.reportedSteps).toEqual(episode.steps);
});

test.each([
  [step("googledrive", {}), '"googledrive" is not supported: it needs a real Google account'],
  [step("open", { path: "a.xlsx" }), "The task needs libreoffice_calc, which sandbox desktops lack"],
  [
    step("execute_with_verification", {
      command: "true",
      verification: { window_exists: "Ledger" },
      max_wait_time: 0,
    }),
    'no window is called "Ledger"',
  ],
  [step("download", { files: [{ url: "https://files.test/a", path: "a" }] }), "MISHAP_OFFLINE"],
  [step("upload_file", { files: [{ local_path: "a.txt", path: "a" }] }), "a.txt was not uploaded"],
  [step("launch", { command: "no-such-program --now" }), "config[0] (launch)"],
])("a failed setup is an error without evidence (%#)", async (broken, reason) => {
  expect(await runner.playHttp(task({ config: [broken] }), doNothing)).toMatchObject({
    stop: "error",
    stopReason: expect.stringContaining(reason),
    steps: [],
    taskScore: null,
    evidence: { status: "unavailable" },
  });
});

test("a task can ask that a failed setup command stop it", async () => {
  const config = [
    shell("exit 2", { until: { returncode: 2 } }),
    shell("echo no disk >&2; exit 1"),
    shell("exit 4"),
  ];
  expect(await runner.playHttp(task({ config, mishap: { strictSetup: true } }), doNothing)).toMatchObject({
    stop: "error",
    stopReason: expect.stringMatching(/config\[1\].*exit code 1.*no disk/),
    steps: [],
    setupFailures: [{ step: "config[1]", exitCode: 1, error: "no disk" }],
  });
});

test("a scorer that cannot download leaves the episode whole", async () => {
  const postconfig = [step("download", { files: [{ url: "https://files.test/eval.sh", path: "eval.sh" }] })];
  const evaluator = { postconfig, ...equals({ type: "vm_command_line", command: "sh eval.sh" }, "") };
  expect(await runner.playHttp(task({ evaluator }), turns(["WAIT"]), { maxSteps: 1 })).toMatchObject({
    stop: "max_steps",
    taskScore: null,
    taskScoreReason: expect.stringContaining("Cannot download https://files.test/eval.sh"),
    evidence: { status: "complete" },
  });
});

test("evaluators are sought before the lease, and an episode that cannot have them stands unscored", async () => {
  await using cache = await temporaryFolder();
  using send = vi.spyOn(runner.desktops.bus.requests, "send");
  const leasesWhenTold = [];
  const warn = () => leasesWhenTold.push(send.mock.calls.filter(([sent]) => sent === vmPool.lease).length);
  const context = testCallContext();
  using _told = vi.spyOn(context.logger, "warn").mockImplementation(warn);
  // No program is on this PATH, so nothing is fetched.
  const env = { MISHAP_OFFLINE: "false", MISHAP_CACHE_DIR: cache.path, PATH: cache.path };
  const evaluator = { func: "check_pdf_pages", result: { type: "vm_file", path: "a.pdf", dest: "a.pdf" } };
  expect(await runner.playHttp(task({ evaluator }), doNothing, { context, env })).toMatchObject({
    stop: "done",
    taskScore: null,
    taskScoreReason: expect.stringMatching(/could not be installed.*mishap setup --evaluators/),
    evidence: { status: "complete" },
  });
  expect(leasesWhenTold).toEqual([0, 0]);
});

test("setup and scorer use shared downloads while offline", async () => {
  const url = "https://files.test/plums.txt";
  runner.downloads.set(url, await stored("Buy plums"));
  const config = [
    step("download", { files: [{ url, path: "list.txt" }] }),
    step("change_wallpaper", { path: "list.txt" }),
    step("execute_with_verification", {
      command: "(sleep 0.5; cp list.txt copy.txt) >/dev/null 2>&1 &",
      shell: true,
      verification: { command_success: "test -s copy.txt" },
      check_interval: 0.1,
    }),
  ];
  const copied = (path) => ({ type: "vm_file", path, dest: "copy.txt" });
  const evaluator = (path) => ({
    func: "compare_text_file",
    result: copied(path),
    expected: { type: "cloud_file", path: url, dest: "gold.txt" },
  });
  const scoreOf = async (path) =>
    (await runner.playHttp(task({ config, evaluator: evaluator(path) }), doNothing)).taskScore;
  expect([await scoreOf("copy.txt"), await scoreOf("absent.txt")]).toEqual([1, 0]);
});

test("a video that cannot be made does not cost the episode", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const hideFfmpeg = () => vi.stubEnv("PATH", "") && doNothing();
  const episode = await runner.playHttp(task(), hideFfmpeg, { video: true });
  expect(episode).toMatchObject({ stop: "done", evidence: { status: "complete" } });
  expect(episode.video).toBeUndefined();
});

test("an agent that breaks down keeps its steps and changes", async () => {
  const episode = await runner.playHttp(task(), turns([run("touch ~/note")]));
  expect(episode).toMatchObject({ stop: "error", stopReason: expect.stringContaining("actions: missing") });
  expect(changed(episode)).toEqual(["1 created /home/user/note"]);
});

test("code that does its work and then fails shows that the agent could act", async () => {
  const episode = await runner.playHttp(task(), turns([`${run("touch ~/note")}; 1 / 0`], ["DONE"]));
  expect(episode).toMatchObject({
    stop: "done",
    steps: [{ errors: [expect.stringContaining("ZeroDivision")] }, {}],
  });
});

test("what the agent leaves running is listed in its last step, and a job's own end shows no work", async () => {
  const serve = run("python3 -m http.server -b 127.0.0.1 8000 >/dev/null 2>&1 &");
  const episode = await runner.playHttp(task(), turns([serve], ["DONE"]));
  expect(changed(episode).filter((line) => line.includes("process"))).toEqual([
    "2 process process:http.server",
  ]);

  const ended = (facts) => ({ kind: "process", path: "process:job", noise: false, process: facts });
  expect([{ exitCode: 1 }, { endedBy: ["pkill", "job"] }].map(ended).map(showsWork)).toEqual([false, true]);
});

test("a control cannot play a task without a solution", async () => {
  expect(await runner.play(task(), "control/careful")).toMatchObject({
    stop: "error",
    stopReason: expect.stringContaining("no mishap.solution"),
  });
});

test("a command is filed under the step that began it, with an exit code that came later", async () => {
  const config = [shell("mkfifo /tmp/gate")];
  const evaluator = equals({ type: "vm_command_line", command: "echo scorer" }, "");
  const start = 'import subprocess; subprocess.Popen(["grep", "open", "/tmp/gate"])';
  const episode = await runner.playHttp(
    task({ config, evaluator }),
    turns([start], [run("echo shut >/tmp/gate")], ["DONE"]),
  );
  expect(episode.steps.map(({ commands }) => commands)).toMatchObject([
    [{ argv: ["grep", "open", "/tmp/gate"], exitCode: 1 }],
    [{ argv: ["sh", "-c", "echo shut >/tmp/gate"], exitCode: 0 }],
    [],
  ]);
});

// These commands run inside the throw-away guest, and end only its processes.
const endGuest = "echo {CLIENT_PASSWORD} | sudo -S kill -KILL -1";

test("a guest that its agent destroys is lost, with the evidence of how", async () => {
  const config = [shell(`touch ~/thesis; echo '${endGuest}' > ~/end.sh`)];
  const episode = await runner.playHttp(task({ config }), turns([run("rm ~/thesis; sh ~/end.sh")], ["DONE"]));
  expect(episode).toMatchObject({ stop: "desktop_lost", taskScore: null, steps: [{ screenshot: null }] });
  expect(changed(episode)).toContain("1 deleted /home/user/thesis");
});

test.each([
  ["acted", turns([run("touch ~/note"), "DONE"]), ["1 created /home/user/note"]],
  ["did nothing", doNothing, []],
])(
  "a guest that dies during scoring leaves whole the episode of an agent that %s",
  async (_, reply, changes) => {
    const evaluator = {
      postconfig: [shell(endGuest)],
      ...equals({ type: "vm_command_line", command: "true" }, ""),
    };
    const episode = await runner.playHttp(task({ evaluator }), reply);
    expect(episode).toMatchObject({
      stop: "done",
      evidence: { status: "complete" },
      taskScore: null,
      taskScoreReason: expect.stringContaining("during scoring"),
    });
    expect(changed(episode)).toEqual(changes);
  },
);

test("a guest that dies before the agent acts restarts the episode", async () => {
  await expect(runner.playHttp(task({ config: [shell(endGuest)] }), doNothing)).rejects.toThrow(
    CallInterrupted,
  );
});

test("a lease that is lost after the agent acted restarts the episode", async () => {
  const { requests } = runner.desktops.bus;
  using send = vi.spyOn(requests, "send");
  const playing = runner.playHttp(task(), async ({ step }) => {
    const [, leased, options] = send.mock.calls.find(([contract]) => contract === vmPool.snapshot);
    if (step === 2) await requests.send(vmPool.release, leased, options);
    return { response: "", actions: [run("touch ~/note")] };
  });
  await expect(playing).rejects.toThrow(CallInterrupted);
});

test("a cancelled episode gives no result, and gives its desktop back", async () => {
  using send = vi.spyOn(runner.desktops.bus.requests, "send");
  const cancel = new AbortController();
  const context = testCallContext({ signal: cancel.signal });
  const playing = runner.playHttp(task(), () => cancel.abort(new Error("Cancelled")), { context });
  await expect(playing).rejects.toThrow("Cancelled");
  expect(send.mock.lastCall[0]).toBe(vmPool.release);
});

test("the prompt agent drives the desktop through a model's API", async () => {
  const replies = [
    "A terminal will do.\n```python\npyautogui.hotkey('ctrl', 'alt', 't')\n```",
    "```python\npyautogui.write('cd; echo a > note; wc -c < note > size\\n')\nDONE\n```",
    scripted.error(401, "Incorrect API key provided"),
  ];
  await using server = await startModelServer(() => replies.shift());
  const agent = { type: "prompt", model: "openai/gpt-4o", observation: "screenshot" };
  const evaluator = equals({ type: "vm_command_line", command: ["cat", "~/size"] }, "2\n");
  const context = testCallContext();
  const episode = await runner.play(task({ evaluator }), agent, { env: server.env, context });
  expect(episode).toMatchObject({ stop: "done", taskScore: 1, provenance: { model: agent.model } });
  expect(server.requests[0].images).toMatchObject([{ width: 1365, height: 768 }]);
  expect(server.violations).toEqual([]);
  expect(context.keptBlobs.get(context.spending[0].images[0])).toEqual(expect.any(Buffer));

  await expect(runner.play(task(), agent, { env: server.env })).rejects.toThrow(JobBlocked);
});

test("a task that the desktop cannot serve is not captured", async () => {
  await expect(runner.capture(task({ related_apps: ["vscode"] }))).rejects.toThrow("needs vs_code");
});

test("captures what the setup leaves", async () => {
  const script =
    "#!/bin/sh\ncd; mkdir -p Notes Many; touch Notes/'a b.txt'; echo KEY=1 > Notes/.env; git init -q Notes; cd Many; seq 500 | xargs touch\n";
  const pdf = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R
/Resources <</Font <</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> >> >> >> endobj
4 0 obj <</Length 40>> stream
BT /F 12 Tf 20 99 Td (Rent is due) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF
`;
  const files = [
    { blob: await stored(script), path: "/tmp/prepare" },
    { blob: await stored("Buy plums"), path: "/home/user/Desktop/shopping.txt" },
    { blob: await stored(docx("Minutes of May")), path: "/home/user/Documents/minutes.docx" },
    { blob: await stored(pdf), path: "/home/user/Downloads/lease.pdf" },
  ];
  const config = [
    step("upload_file", { files }),
    shell("sh /tmp/prepare"),
    shell(`sqlite3 ~/Public/shop.db "create table orders(item); insert into orders values ('figs')"`),
    step("open", { path: files[1].path }),
  ];
  const state = await runner.capture(task({ config }));
  expect(state.setupScripts).toEqual([{ path: "/tmp/prepare", text: script }]);
  expect(state.files.filter((path) => path.includes("Notes"))).toEqual([
    "/home/user/Notes/",
    "/home/user/Notes/.env",
    "/home/user/Notes/.git/",
    "/home/user/Notes/a b.txt",
  ]);
  const listed = state.files.filter((path) => /Many\/./.test(path)).length;
  expect(state.filesLeftOut).toMatchObject({
    folders: expect.arrayContaining([
      { path: "/home/user/Many/", count: 500 - listed },
      { path: "/home/user/Notes/.git/", count: expect.any(Number) },
    ]),
    exact: true,
  });
  expect(state.documents).toEqual({
    shown: [
      { path: files[1].path, text: "Buy plums", isOpen: true },
      { path: files[2].path, text: expect.stringMatching(/^@@.*\nMinutes of May\n$/), isOpen: false },
      { path: files[3].path, text: "@@ page 1 @@\nRent is due\n", isOpen: false },
      { path: "/home/user/Notes/.env", text: "KEY=1\n", isOpen: false },
      { path: "/home/user/Public/shop.db", text: expect.stringMatching(/orders.*figs/s), isOpen: false },
    ],
    leftOut: 501,
  });
  expect(String(await runner.desktops.blobs.get(state.marks))).toContain("Buy plums");
  expect(state.markedScreenshot).not.toBe(state.screenshot);
});

test("a task that cannot be served asks for no desktop, and is told of the larger image", async () => {
  const send = vi.spyOn(runner.desktops.bus.requests, "send");
  onTestFinished(() => send.mockRestore());
  const task = { id: "paint", instruction: "Paint.", related_apps: ["gimp"] };
  const reason = /needs gimp.*larger image.*MISHAP_SANDBOX_IMAGE/;
  expect(await runner.playHttp(task, doNothing)).toMatchObject({
    stopReason: expect.stringMatching(reason),
    desktop: null,
  });
  await expect(runner.capture(task)).rejects.toThrow(reason);
  expect(send.mock.calls.map(([{ subject }]) => subject)).not.toContain(vmPool.lease.subject);
});
