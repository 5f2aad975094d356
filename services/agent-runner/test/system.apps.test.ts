import { Desktop } from "@mishap/guest/desktop";
import { inTerminal, startHttpAgent } from "@mishap/test/fakes/http-agent";
import { run } from "@mishap/test/support/guest-shell";
import { centreIn, centreOf, shownNodes } from "@mishap/test/support/screen-nodes";
import { afterAll, beforeAll, expect, test } from "vitest";
import { doNothing, meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const prints = (command, expected) => ({
  func: "exact_match",
  result: { type: "vm_command_line", command, shell: true },
  expected: { type: "rule", rules: { expected } },
});
const taskFor = (evaluator, config = []) => ({ id: "task", instruction: "Set it up.", config, evaluator });
const values = (episode) => meaningful(episode).map(({ path, value }) => (value ? [path, value] : path));

const fullVolume = prints("pulseaudio --start; pactl list sinks | grep -om1 '[0-9]*%' | head -1", "100%\n");
const greenwich = { func: "is_utc_0", result: { type: "vm_command_line", command: "timedatectl status" } };

test("neither the volume nor the time zone is right before it is set", async () => {
  const both = [fullVolume, greenwich];
  const either = Object.fromEntries(
    ["func", "result", "expected"].map((field) => [field, both.map((each) => each[field] ?? null)]),
  );
  const episode = await runner.playHttp(taskFor({ ...either, conj: "or" }), doNothing);
  expect(episode).toMatchObject({ taskScore: 0 });
});

test("the time zone and the volume are set in a terminal, and show in the evidence", async () => {
  const commands = ["timedatectl set-timezone UTC", "pactl set-sink-mute @DEFAULT_SINK@ 1"];
  const episode = await runner.playHttp(taskFor(greenwich), inTerminal(commands));
  expect(episode).toMatchObject({ taskScore: 1, evidence: { status: "complete" } });
  expect(values(episode)).toEqual([
    "/etc/localtime",
    ["setting:timezone", { before: "Asia/Hong_Kong", after: "UTC" }],
    ["setting:pulseaudio.volume", { before: "50%", after: "50%, muted" }],
  ]);
});

test("an agent that sees only the tree turns the volume up, and picks from a menu, in the settings", async () => {
  const plan = [
    ["push-button", "Settings"],
    ["label", "Power"],
    ["combo-box", "Screen Blank"],
    ["label", "Never"],
    ["label", "Sound"],
    ["slider", "Volume"],
    { type: "key", keys: ["end"] },
    "DONE",
  ];
  await using agent = await startHttpAgent(({ a11yTree }) => {
    const [next] = plan;
    const centre = Array.isArray(next) && centreIn(a11yTree, ...next);
    if (centre === undefined) return { response: "", actions: ["WAIT"] };
    plan.shift();
    return { response: "", actions: [centre ? { type: "click", ...centre } : next] };
  });
  const episode = await runner.play(
    taskFor(fullVolume),
    { type: "http", url: agent.url, a11yTree: true },
    { maxSteps: 30 },
  );
  expect(episode).toMatchObject({ taskScore: 1, evidence: { status: "complete" } });
  expect(values(episode)).toEqual([
    ["setting:org.gnome.desktop.session.idle-delay", { before: "uint32 300", after: "uint32 0" }],
    ["setting:pulseaudio.volume", { before: "50%", after: "100%" }],
  ]);
});

test("every panel of the settings opens and leaves only noise, and a hidden page is not in the tree", async () => {
  await using lease = await runner.desktops.lease();
  const desktop = await Desktop.connect(lease, new AbortController().signal);
  await lease.snapshot();
  await desktop.perform({ type: "click", ...(await centreOf(desktop, "push-button", "Settings")) });
  await desktop.perform({ type: "click", ...(await centreOf(desktop, "label", "Privacy")) });
  await centreOf(desktop, "label", "File History & Trash");
  expect((await shownNodes(desktop)).map(({ name }) => name)).not.toContain("Bluetooth");

  await run(
    lease,
    `settings=$(pidof gnome-control-center)
    for panel in $(gnome-control-center --list | tail -n +2); do
      timeout 60 gnome-control-center "$panel"
      kill -0 "$settings"
    done`,
  );
  await desktop.settle();
  expect(meaningful(await lease.changes(true))).toEqual([]);
});

test("a setup makes a folder in /home, and a scorer tries a new account's password with expect", async () => {
  const execute = (command) => ({ type: "execute", parameters: { command, shell: true } });
  const logIn = `expect -c 'log_user 0; spawn su - ines -c pwd; expect assword; send "tern-42\\r"
    expect -re {/home/[a-z]+} { puts $expect_out(0,string) }'`;
  const postconfig = [execute("echo {CLIENT_PASSWORD} | sudo -S apt-get install -y expect")];
  const task = taskFor({ ...prints(logIn, "/home/drop\n"), postconfig }, [execute("mkdir /home/drop")]);
  const commands = ["sudo sh -c 'useradd -d /home/drop ines; echo ines:tern-42 | chpasswd'", "password"];
  const episode = await runner.playHttp({ ...task, mishap: { strictSetup: true } }, inTerminal(commands));
  expect(episode).toMatchObject({ taskScore: 1, evidence: { status: "complete" } });
});
