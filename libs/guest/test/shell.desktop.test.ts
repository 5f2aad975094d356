import { startStockGuest } from "@mishap/test/support/stock-guest";
import { type leaseDesktop, startTestDesktops } from "@mishap/test/support/test-desktops";
import { until } from "@mishap/test/support/until";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { StartedProcesses } from "../src/activity/started-processes.ts";
import { Desktop } from "../src/desktop.ts";
import { GuestEvidence } from "../src/evidence/guest-evidence.ts";
import { SystemChanges } from "../src/evidence/system-changes.ts";

const afterwards = new AsyncDisposableStack();
const signal = new AbortController().signal;
let lease: Awaited<ReturnType<typeof leaseDesktop>>;

beforeAll(async () => {
  lease = afterwards.use(await afterwards.use(await startTestDesktops()).lease({ headless: true }));
}, 900_000);
afterAll(() => afterwards.disposeAsync());

async function openShell(address = lease, limitSeconds?: number) {
  const { shell } = await Desktop.connect(address, signal, limitSeconds);
  return (command: string) => shell.run(command);
}
const printed = (output, exitCode = 0) => ({ output, exitCode, error: null });

describe("the evidence", () => {
  test("holds the agent's commands, and nothing of the shell's", async () => {
    await lease.snapshot();
    const run = await openShell();
    await run("touch a.txt; ls missing");
    await run("exit");
    await run("nonesuch; (rm a.txt)");
    const { commands, changes } = await lease.changes(true);
    expect(commands.map(({ argv, exitCode }) => [argv.join(" "), exitCode])).toEqual([
      ["touch a.txt", 0],
      ["ls missing", 2],
      ["nonesuch", 127],
      ["rm a.txt", 0],
    ]);
    expect(commands[0]).toMatchObject({ cwd: "/home/user", user: "user", startedBy: "bash" });
    expect(changes.filter(({ noise, kind }) => !noise || kind === "process")).toEqual([]);
  });

  test("a background job is a change, and keeps the desktop from rest, which the shell does not", async () => {
    const desktop = await Desktop.connect(lease, signal);
    const started = await StartedProcesses.fromNow(desktop.guest);
    await lease.snapshot();
    await desktop.shell.run("true");
    expect(await started.unfinished()).toEqual([]);

    expect(await desktop.shell.run("sleep 600 &")).toEqual(printed(""));
    await until(
      async () => (await started.unfinished()).map(({ command }) => command).join() === "sleep 600",
    );
    const { changes } = await lease.changes(true);
    expect(changes.filter(({ noise }) => !noise)).toMatchObject([
      { path: "process:sleep", process: { event: "left_running" } },
    ]);
    await desktop.shell.run("kill %1; wait");
    expect(await started.unfinished()).toEqual([]);
  });

  test("the watcher of a stock guest, too, sees the agent's job and not its shell", async () => {
    await using stock = await startStockGuest(lease);
    const { guest, shell } = await Desktop.connect(stock.lease, signal);
    const observer = new SystemChanges(new GuestEvidence(guest, lease.password), guest);
    await observer.snapshot();
    await shell.run("sleep 600 & until [ $(</proc/$!/comm) = sleep ]; do :; done");
    const { changes } = await observer.changes(true);
    await shell.run("kill %1; wait");
    expect(changes.filter(({ noise, kind }) => !noise || kind === "process")).toMatchObject([
      { path: "process:sleep" },
    ]);
  });
});

describe.each(["fast", "stock"])("over %s routes", (routes) => {
  let address: typeof lease;
  beforeAll(async () => {
    address = routes === "stock" ? afterwards.use(await startStockGuest(lease)).lease : lease;
  });

  test("the folder, variables, functions and exit code are kept, and both streams come in order", async () => {
    const run = await openShell(address);
    expect(await run("whoami; pwd")).toEqual(printed("user\n/home/user\n"));
    expect(await run("cd /etc; a='é 🦊'; f() { echo $1 >&2; }; (exit 7)")).toEqual(printed("", 7));
    expect(await run('echo $?; f "$a"; printf "$PWD\\r\\n"')).toEqual(printed("7\né 🦊\n/etc\r\n"));
  });

  test("a long command arrives whole, and binary output becomes text", async () => {
    const run = await openShell(address);
    expect(await run(`wc -c <<'END'\n${"é'\\\n".repeat(40_000)}END`)).toEqual(printed("200000\n"));
    expect(await run("printf 'a\\0b\\xff\\xed\\xa0c'")).toEqual(printed("a\uFFFDb\uFFFD\uFFFD\uFFFDc"));
    await expect(run("x".repeat(1_000_000))).rejects.toThrow("longer than 1 MB");
    await expect(run("rm a\0b")).rejects.toThrow("NUL");
  });

  test("ending the programs that carry a command neither loses it nor runs it again", async () => {
    const run = await openShell(address);
    const endCarrier = "pkill -f '^python3 -I -S -B -c import base64, socket'";
    expect(await run(`n=$((n + 1)); ${endCarrier}; echo $n`)).toEqual(printed("1\n"));
    expect(await run("ps -o comm=,args= $PPID")).toEqual(printed(expect.not.stringContaining("python")));
  });

  test("when the whole shell is lost, the agent is told before anything runs elsewhere", async () => {
    const run = await openShell(address);
    expect((await run("kill -9 $PPID")).error).toMatch(/lost while it ran.*home folder/);
    const keeper = (await run("cd /etc; echo $PPID")).output.trim();
    await (await openShell())(`kill -9 ${keeper}; while [ -e /proc/${keeper}/fd/0 ]; do :; done`);
    await expect(run("pwd")).rejects.toThrow(/Not run.*home folder/);
    expect(await run("pwd")).toEqual(printed("/home/user\n"));
  });
});

describe("a command", () => {
  let run: Awaited<ReturnType<typeof openShell>>;
  const state = `echo "$PWD $a \${list[1]} $(f) $(printenv b) \${LOGNAME-unset} $(umask)"`;
  const kept = printed("/etc two\nlines y called exported unset 0027\n");

  beforeAll(async () => {
    run = await openShell();
    await run("cd /etc; a=$'two\\nlines'; list=(x y); f() { echo called; }; export b=exported");
    await run("unset LOGNAME; umask 027");
  });

  test.each([
    ["cat; read line", 1, /^$/],
    ["", 0, /^$/],
    ["-x", 127, /^bash: line 1: -x: command not found\n$/],
    ["true\nif then", 2, /line 2: syntax error/],
    ["echo 'unclosed", 2, /unexpected EOF/],
    ["echo $(", 2, /unexpected EOF/],
    ["cat <<END\nunclosed", 0, /end-of-file.*\nunclosed\n$/],
    ["echo bye; exit 3", 3, /^bye\n$/],
    [`echo \${missing:?}; echo on`, 1, /^[^\n]*missing: parameter null or not set\n$/],
    ["continue", 0, /^$/],
    ["break", 0, /^$/],
    ["exec echo replaced", 0, /^replaced\n\[The shell ended/],
    ["cd /; kill -9 $$", 137, /^\[The shell ended.*before this command/],
    ["kill 0", 143, /^(Terminated\n)?$/],
    ["exec 0<&- 3>&-; read() { :; }; printf() { :; }", 0, /^$/],
    ["sudo -k id -u", 1, /password is required/],
    ["echo password | sudo -S -p '' id -u", 0, /^0\n$/],
    ["seq 3 | less", 0, /^1\n2\n3\n$/],
    ["git init -q /tmp/r; git -C /tmp/r config --edit", 0, /EDITOR unset/],
    ["nano /tmp/draft", 1, /stdin|standard input/i],
  ])("%j ends by itself, and leaves the shell as it was", async (command, exitCode, output) => {
    expect(await run(command)).toEqual(printed(expect.stringMatching(output), exitCode));
    expect(await run(state)).toEqual(kept);
  });

  test("`set -e` stops each later command at its first failure, and loses nothing", async () => {
    expect(await run("set -euo pipefail; c=1; false; echo on")).toEqual(printed("", 1));
    expect(await run("echo $c; false; echo on")).toEqual(printed("1\n", 1));
    expect(await run(`set +euo pipefail; ${state}`)).toEqual(kept);
  });

  test("long output is cut in the middle, between characters, and the mark counts what is missing", async () => {
    const { output } = await run("echo first; yes 🦊🦊 | head -n 1000000; echo last");
    const [head, count, tail] = output.split(/\n\[(\d+) bytes are left out here\]\n/);
    expect(head + tail).toMatch(/^first\n[🦊\n]{4000,6000}last\n$/u);
    expect(Buffer.byteLength(head + tail) + Number(count)).toBe(9_000_011);
  });

  test("a background job that prints is not held up between commands", async () => {
    await run("{ head -c 1000000 /dev/zero; touch /tmp/printed; } &");
    const other = await openShell();
    await until(async () => (await other("test -e /tmp/printed")).exitCode === 0);
  });

  test("a shell whose folder has gone does not carry on in another", async () => {
    await run("cd $(mktemp -d); rmdir $PWD; exit");
    expect(await run("ls -A; touch x")).toEqual(printed(expect.stringMatching(/^(.*No such file.*\n)+$/), 1));
    expect(await run("cd; pwd")).toEqual(printed(expect.stringMatching(/\/home\/user\n$/)));
  });
});

test("at the limit, a command is stopped whole, even as root or with a trap, and earlier jobs go on", async () => {
  const run = await openShell(lease, 2);
  await run("sleep 601 &");
  const asRoot = "echo password | sudo -S -p '' sh -c 'trap : TERM; sleep 602; touch /tmp/went-on'";
  expect(await run(`cd /etc; trap : TERM; echo begun; ${asRoot} & yes; touch /tmp/went-on`)).toEqual({
    output: expect.stringMatching(/^begun\n[y\n]+\[\d+ bytes are left out here\]\n/),
    exitCode: null,
    error: "The command was stopped, because it ran for 2 s",
  });
  const left = "pwd; ps -o args= -C sleep,yes,sudo | grep -v defunct; ls /tmp | grep went-on";
  expect((await run(left)).output).toBe("/etc\nsleep 601\n");
});
