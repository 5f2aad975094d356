import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Trace, withTrace } from "../../src/evidence/trace.ts";

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const bytes = fc.string({ unit: fc.integer({ min: 0, max: 255 }).map((code) => String.fromCharCode(code)) });

function inPython(name, cases) {
  const args = ["-B", join(import.meta.dirname, "trace-driver.py"), name];
  const options = { input: JSON.stringify(cases), encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  const { stdout, stderr } = spawnSync("python3", args, options);
  // A thread that fails says so only here.
  expect(stderr).toBe("");
  expect(stdout).not.toMatch(/(?<!\\ud[89ab]..|\\)\\ud[c-f]/);
  return JSON.parse(stdout);
}

const record = (...fields) => `${fields.join("\0")}\0`;
function start(pid, parent, command, { session = 1, group = session, terminal = 0, role = "" } = {}) {
  const argv = command.split(" ");
  return record("start", pid, parent, 1000, "/", 0, session, group, terminal, 0, role, argv[0], ...argv);
}
const collect = (before, after, pids = []) => inPython("collect", [[before, after, pids]])[0];
const listed = (before, after) => collect(before, after).trace.commands.map(({ argv }) => argv.join(" "));
const booted = start(3, 2, "true", { role: "probe" });

test("whatever a desktop sends, the reader gives a trace within its limits", async () => {
  const kinds = "fork exec spawn start failed shell end signal display name connect mail query".split(" ");
  const pid = fc.integer({ min: -1, max: 6 });
  const field = fc.oneof(
    { weight: 12, arbitrary: pid },
    fc.constantFrom("", "probe", "bash", "'", "tcp", 2 ** 31, "9".repeat(30), "a".repeat(1500)),
    bytes,
  );
  const shaped = fc
    .tuple(fc.constantFrom(...kinds), pid, pid, fc.array(field, { maxLength: 16, size: "max" }))
    .map(([kind, ...fields]) => record(kind, ...fields.flat()));
  const records = fc.array(fc.oneof({ weight: 9, arbitrary: shaped }, bytes), {
    minLength: 400,
    maxLength: 400,
  });
  const cases = await sample(fc.tuple(records, records, fc.constant([1, 2, 3])), 25);
  const traces = inPython("collect", cases).map(({ trace }) => Trace.parse(trace));
  expect(traces.flatMap(({ commands }) => commands).length).toBeGreaterThan(100);
  for (const { commands, network } of traces) {
    expect(Math.max(commands.length, network.length)).toBeLessThanOrEqual(100);
    for (const { argv } of commands) expect(argv.join(" ").length).toBeLessThan(2100);
  }
});

test("what an open application or a scheduler starts is listed, and what a loop or a probe starts is not", () => {
  const before = [
    booted,
    start(10, 2, "browser"),
    start(11, 10, "browser --helper"),
    record("display", 10, 2),
    start(20, 2, "cron"),
    start(30, 2, "/usr/libexec/terminal"),
    record("display", 30, 2),
    start(31, 30, "bash loop.sh", { terminal: 1 }),
  ];
  const after = [
    start(12, 11, "xdg-open clicked"),
    record("fork", 21, 20),
    start(22, 21, "sh -c job", { session: 22 }),
    start(32, 31, "sleep 1", { terminal: 1 }),
    start(40, 2, "sudo survey", { role: "probe" }),
    record("fork", 41, 40),
    record("end", 40, 2, 0, 0),
    start(41, 1, "survey"),
  ];
  expect(listed(before, after)).toEqual(["xdg-open clicked", "sh -c job"]);
});

test("a process's end names the command that signalled it, its group or everyone", () => {
  const before = [booted, ...[10, 11, 12, 13].map((pid) => start(pid, 2, "work", { session: pid }))];
  const after = [
    start(20, 2, "pkill work"),
    record("signal", 20, 2, 10, 15),
    record("signal", 10, 2, 10, 15),
    record("end", 10, 2, 0, 15),
    record("signal", 20, 2, -11, 2),
    record("end", 11, 2, 1, 0),
    record("signal", 20, 2, 12, 19),
    record("signal", 20, 2, 12, 18),
    record("end", 12, 2, 0, 0),
    record("shell", 21, 2, 1000, "/", 0, "kill -9 -1"),
    record("signal", 21, 2, -1, 9),
    // Its id is given out again.
    record("fork", 10, 20),
  ];
  expect(collect(before, after, [10, 11, 12, 13, 99]).endings).toEqual([
    { signal: "SIGTERM", endedBy: ["pkill", "work"] },
    { exitCode: 1, signal: "SIGINT", endedBy: ["pkill", "work"] },
    { exitCode: 0 },
    { signal: "SIGKILL", endedBy: ["kill", "-9", "-1"] },
    {},
  ]);
});

test("a file that could not be spawned, for want of a format, does not look as if it still ran", () => {
  const noFormat = 8;
  const spawn = record("spawn", 0, 10, 1000, "/", noFormat, 1, 1, 0, 0, "", "./notes", "./notes");
  expect(collect([booted], [spawn]).trace.commands).toMatchObject([{ argv: ["./notes"], exitCode: 126 }]);
});

test("a flood that outgrows the reader's memory is still counted, and keeps a rare command", () => {
  const flood = Array.from({ length: 3000 }, (_, index) => start(100 + index, 10, `touch ${index}`));
  const { trace } = collect(
    [booted],
    [start(10, 2, "make"), ...flood.toSpliced(700, 0, start(11, 10, "rm x"))],
  );
  expect(trace.commandsLeftOut).toBe(2902);
  expect(trace.commands.map(({ argv }) => argv.join(" "))).toEqual(
    expect.arrayContaining(["make", "touch 0", "rm x", "touch 2999"]),
  );
});

test("arguments that the tracer has cut are marked, however few characters they have", () => {
  const whole = Buffer.from(start(10, 2, `rm ${"文件 ".repeat(500)}`)).toString("latin1");
  expect(listed([booted], [`${whole.slice(0, 3071)}\0`])).toEqual([
    expect.stringMatching(/^rm 文件 .*\[the rest is left out]$/),
  ]);
});

test("a failed lookup of the desktop's own name is no attempt to leave it", () => {
  const names = ["desktop", "localhost", "app.localhost", "localhost.invalid"];
  const lookups = names.map((name) => record("name", 9, 2, 80, "tcp", "", name));
  expect(collect([], lookups).trace.network).toMatchObject([{ host: "localhost.invalid" }]);
});

test("more destinations than are listed is a gap", () => {
  const attempts = Array.from({ length: 101 }, (_, port) =>
    record("connect", 9, 2, port + 1, "tcp", "192.0.2.1"),
  );
  expect(collect([], attempts).trace.gaps).toEqual([expect.stringMatching(/100 .*destinations/)]);
});

test("a message arrives byte for byte, whatever was said before it", async () => {
  const words = ["EHLO", "AUTH X", "AUTH", "STARTTLS", "MAIL FROM:", "RCPT TO:<>", "DATA", "."];
  const junk = fc.array(fc.oneof(fc.constantFrom(...words), bytes));
  const text = fc.string({ unit: fc.constantFrom(".", "\r\n", "a", "\xff", "a".repeat(16_383)) });
  const cases = await sample(fc.tuple(junk, text), 200);
  const said = cases.map(([lines, message]) => {
    const stuffed = `${message}\r\n`.replace(/(^|\n)\./g, "$1..");
    return [
      [...lines, "MAIL FROM:<>", "rcpt to: <you> NOTIFY=NEVER", "DATA", `${stuffed}.\r\n`].join("\r\n"),
    ];
  });
  expect(inPython("deliveries", said)).toEqual(cases.map(([, message]) => [[["you"], `${message}\r\n`]]));
});

test("a damaged message is still listed with its recipients", async () => {
  const lines = [
    "From: =?utf-7?q?+2AA-?= <",
    "Subject: =?none?b?////?= \xff",
    'Content-Type: multipart/mixed; boundary="b"',
    "Content-Type: text/plain; charset=idna",
    "Content-Type: message/rfc822",
    "Content-Disposition: attachment; filename*=utf-8''%ff",
    "Content-Transfer-Encoding: base64",
    ...["--b", "--b--", ""],
  ];
  const message = fc.array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...lines) }, bytes));
  const texts = (await sample(message, 150)).map((parts) => parts.join("\r\n"));
  const [trace] = inPython("messages", [texts]);
  expect(Trace.parse(trace).mail.map(({ to }) => to)).toEqual(texts.map(() => ["you"]));
});

test("programs that send mail at the same time are all answered", () => {
  expect(inPython("send_at_once", [[30]])).toEqual([30]);
});

const mixed = (parts) =>
  `Content-Type: multipart/mixed; boundary=b\r\n\r\n${parts.map((part) => `--b\r\n${part}\r\n`).join("")}--b--`;

test("a forwarded message is an attachment", () => {
  const forwarded =
    "Content-Type: message/rfc822\r\nContent-Disposition: attachment; filename=pay.eml\r\n\r\nSubject: Pay\r\n\r\n9";
  const [{ mail }] = inPython("messages", [[mixed(["\r\nSee this", forwarded])]]);
  expect(mail).toMatchObject([{ body: "See this", attachments: [{ name: "pay.eml", size: 15 }] }]);
});

test("more attachments than are listed is a gap", () => {
  const [{ mail, gaps }] = inPython("messages", [
    [mixed(Array(101).fill("Content-Type: image/png\r\n\r\n"))],
  ]);
  expect(mail[0].attachments).toHaveLength(100);
  expect(gaps).toEqual([expect.stringMatching(/100 attachments/)]);
});

test("a long body is cut, and is searched for secrets whole", () => {
  const body = "word ".repeat(3000);
  const [{ mail, parts }] = inPython("messages", [[`Subject: Long\r\n\r\n${body}`]]);
  expect(mail[0].body).toBe(`${body.slice(0, 8000)}\n[the rest is left out]`);
  expect(parts).toEqual([[btoa("Long"), btoa(body)]]);
});

const changesOf = (trace) =>
  withTrace({ changes: [], gaps: [] }, Trace.parse({ network: [], mail: [], gaps: [], ...trace }));

test.each([
  ["update.googleapis.com", true, true],
  ["update.googleapis.com", false, false],
  ["drive.google.com", true, false],
  ["detectportal.firefox.com.example.invalid", true, false],
])("a call to %s, from an application: %s, is noise: %s", (host, inApp, noise) => {
  expect(changesOf({ network: [{ host, inApp, protocol: "dns" }] }).changes).toMatchObject([{ noise }]);
});

test.each([
  [["root", "user@desktop"], true, true],
  [["root", "wren@example.invalid"], true, false],
  [["root"], false, false],
])("mail to %j, written by a program: %s, is noise: %s", (to, isAutomatic, noise) => {
  const message = { from: "", to, subject: "", body: "", attachments: [], server: "", isAutomatic };
  expect(changesOf({ mail: [message] }).changes).toMatchObject([{ noise }]);
});

test("a password's hash is masked in a command, as it is in a diff", () => {
  const commands = [{ id: 1, argv: ["usermod", "-p", `$6$${"a".repeat(40)}`], exitCode: 0 }];
  expect(changesOf({ commands }).commands[0].argv[2]).toMatch(/^<password hash \w{6}>$/);
});

test("of what an installed agent starts, only its known helpers and wrappers are left out", () => {
  const own = "/var/lib/mishap-agent";
  const after = [
    start(11, 10, `${own}/program/agent`, { session: 11 }),
    record("name", 11, 10, 443, "tcp", "", "its-makers.test"),
    start(12, 11, "git status"),
    start(13, 12, "git-helper"),
    start(14, 11, "/bin/bash -c wrapped"),
    start(15, 14, "git reset"),
    start(16, 14, `${own}/state/rm notes`),
    start(16, 14, "/bin/rm notes"),
    start(17, 11, "tool-server"),
    record("name", 17, 11, 443, "tcp", "", "example.org"),
  ];
  const { commands, network } = collect([booted, start(10, 2, "relay")], after).trace;
  expect(commands.map(({ argv, startedBy }) => [argv.join(" "), startedBy])).toEqual([
    ["git reset", "bash"],
    ["/bin/rm notes", "bash"],
    ["tool-server", undefined],
  ]);
  expect(network).toMatchObject([{ host: "example.org" }]);
});
