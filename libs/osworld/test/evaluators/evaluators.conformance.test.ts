import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { Desktop } from "@mishap/guest/desktop";
import { freePort } from "@mishap/test/support/free-port";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as catalogue from "../../src/scoring/evaluators/catalogue.ts";
import { DEFAULT_LIMITS } from "../../src/scoring/evaluators/evaluator-process.ts";
import { scoreTask } from "../../src/scoring/score-task.ts";
import { rule, startScoringDesk } from "./scoring-desk.ts";

const run = promisify(execFile);
const resources = new AsyncDisposableStack();
let desk: Awaited<ReturnType<typeof startScoringDesk>>;
let files: string;

beforeAll(async () => {
  desk = resources.use(await startScoringDesk());
  files = resources.use(await temporaryFolder()).path;
  await run(desk.python, [fileURLToPath(new URL("make_files.py", import.meta.url))], { cwd: files });
}, 1_800_000);
afterAll(() => resources.disposeAsync());

const given = async (name) => desk.onGuest(name, await readFile(join(files, name)));
const gold = async (name) => desk.onWeb(name, await readFile(join(files, name)));
const score = (evaluator, context = {}) =>
  scoreTask(evaluator, { gaveUp: false }, { ...desk.context, ...context });
const unscored = (reason) => ({ taskScore: null, taskScoreReason: expect.stringContaining(reason) });

/** A check that runs this Python, as a task's test suite would run the agent's. */
const running = (...lines) => ({
  func: "check_python_file_by_test_suite",
  result: rule("unused"),
  expected: desk.onWeb(
    "suite.py",
    `import ctypes, os, socket, threading, time\ndef test():\n  ${lines.join("\n  ")}\n  return True`,
  ),
});

test("the catalogue has the names that the package has", async () => {
  const script = `
import inspect, json, re, sys, importlib.metadata
sys.path.append(sys.argv[1])
from confined.libraries import load_evaluators
metrics, getters = load_evaluators()
functions = lambda module: dict(inspect.getmembers(module, inspect.isfunction))
having = lambda word: [name[4:] for name, it in functions(getters).items() if word in inspect.getsource(it)]
print(json.dumps({
  "version": importlib.metadata.version("desktop-env"), "metrics": list(functions(metrics)), "getters": having(""),
  "browser": having("sync_playwright"), "profile": having("snap/chromium"),
  "table": re.findall(r'if r\\["type"\\] == "(\\w+)"', inspect.getsource(metrics.compare_table))}))`;
  const source = fileURLToPath(new URL("../../src/scoring/evaluators", import.meta.url));
  const real = JSON.parse((await run(desk.python, ["-IB", "-c", script, source])).stdout);
  const refused = new Set(catalogue.REFUSED_GETTERS.keys());
  expect(catalogue.PACKAGE).toBe(`desktop-env ${real.version}`);
  expect(new Set(real.metrics)).toEqual(
    new Set([...catalogue.METRICS, ...catalogue.REFUSED_METRICS.keys(), "infeasible"]),
  );
  expect(new Set(real.getters)).toEqual(catalogue.GETTERS.union(refused));
  expect(new Set(real.browser).difference(refused)).toEqual(catalogue.BROWSER_GETTERS);
  expect(new Set(real.profile)).toEqual(catalogue.PROFILE_GETTERS);
  expect(new Set(real.table)).toEqual(catalogue.TABLE_CHECKS);
});

test("they tell the right file from a wrong one and a missing one, in every format", async () => {
  const sheets = { sheet_idx0: 0, sheet_idx1: "EI0" };
  const table = (check) => ["compare_table", "book.xlsx", "book.xlsx", { rules: [{ ...sheets, ...check }] }];
  const is = (ref) => ({ method: "eq", ref });
  const kinds = [
    table({ type: "chart", chart_props: ["type"] }),
    table({ type: "style", props: ["font_bold"] }),
    table({ type: "style", props: ["bgcolor"] }),
    table({ type: "freeze" }),
    table({ type: "filter" }),
    table({ type: "row_props", props: ["hidden"] }),
    table({ type: "col_props", props: ["hidden"] }),
    table({ type: "zoom", sheet_idx: 0, method: "lt", ref: 100 }),
    table({ type: "data_validation", sheet_idx: 0, dv_props: [{ type: is("list") }] }),
    table({ type: "check_cell", sheet_idx: 0, coordinate: "A1", props: { font_bold: is(true) } }),
    ["compare_pptx_files", "slides.pptx", "slides.pptx"],
    ["check_slide_orientation_Portrait", "slides.pptx"],
    ["compare_line_spacing", "letter.docx", "letter.docx"],
    ["compare_docx_images", "letter.docx", "letter.docx"],
    ["compare_font_names", "letter.docx", { font_name: "Georgia" }],
    ["is_first_line_centered", "letter.docx"],
    ["compare_pdfs", "report.pdf", "report.pdf"],
    ["compare_pdf_images", "report.pdf", "report.pdf"],
    ["check_pdf_pages", "report.pdf", { relation: "eq", ref_value: 1 }],
    ["compare_archive", "bundle.zip", "bundle.zip", { file_type: "pdf" }],
    ["compare_zip_files", "bundle.zip", "bundle.zip"],
    ["run_sqlite3", "contacts.sqlite", { sql: "select kept from cards" }],
    ["compare_images", "picture.png", "picture.png"],
    ["check_structure_sim", "picture.png", "picture.png"],
    ["check_image_mirror", "mirrored.png", "picture.png"],
    ["check_brightness_decrease_and_structure_sim", "darker.png", "picture.png"],
    ["compare_audios", "sound.mp3", "sound.mp3"],
    ["check_mp3_meta", "sound.mp3", { title: { method: "re.I", ref: "harbour" } }],
    ["compare_videos", "film.mp4", "film.mp4"],
  ];
  const checks = [];
  for (const [func, name, wanted, options] of kinds) {
    const expected = typeof wanted === "string" ? await gold(wanted) : wanted && rule(wanted);
    const absent = { type: "vm_file", path: "/tmp/absent", dest: name };
    for (const result of [await given(name), await given(`other-${name}`), absent]) {
      checks.push({ func, result, expected, options });
    }
  }
  const outcomes = await desk.theirs(checks);
  for (const [at, kind] of kinds.entries()) {
    const [right, wrong, missing] = outcomes.slice(at * 3);
    expect
      .soft([right, wrong < 0.7 || wrong, missing], JSON.stringify(kind))
      .toEqual([expect.closeTo(1), true, 0]);
  }
});

test("their getters find applications' settings and the desktop's state", async () => {
  const { guest } = desk.context.desktop;
  const checks = [
    ["check_qt_max_volume", { type: "vlc_config", dest: "vlcrc" }, { expected_qt_max_volume: 200 }],
    [
      "check_config_status",
      { type: "gimp_config_file", file_name: "gimprc", dest: "gimprc" },
      { key: "undo-levels", value: "100" },
    ],
    [
      "check_thunderbird_prefs",
      { type: "vm_file", path: "~/prefs.js", dest: "prefs.js" },
      { expect: { "mail.theme": { method: "re", ref: "dark" } } },
    ],
    ["exact_match", { type: "profile_name" }, { expected: "Ines" }],
    ["is_shortcut_on_desktop", { type: "shortcuts_on_desktop" }, { type: "name", name: "Tides" }],
    ["check_image_size", { type: "vm_wallpaper", dest: "wallpaper.png" }, { width: 160 }],
  ].map(([func, result, rules]) => ({ func, result, expected: rule(rules) }));
  await guest.changeWallpaper("/opt/mishap/wallpaper.svg");
  const fullScreen = {
    func: "is_vlc_fullscreen",
    result: { type: "vm_window_size", app_class_name: "vlc" },
    expected: { type: "vm_screen_size" },
  };
  expect(await desk.theirs([...checks, fullScreen])).toEqual([0, 0, 0, 0, 0, 0, 0]);

  for (const [path, content] of Object.entries({
    "~/.config/vlc/vlcrc": "[qt]\nqt-max-volume=200\n",
    "~/.config/GIMP/2.10/gimprc": "(undo-levels 100)\n",
    "~/prefs.js": 'user_pref("mail.theme", "compact-dark");\n',
    "~/.config/google-chrome/Default/Preferences": '{"profile": {"name": "Ines"}}',
    "~/Desktop/tides.desktop": "[Desktop Entry]\nName=Tides\n",
  })) {
    await guest.upload(path, Buffer.from(content));
  }
  await guest.changeWallpaper((await given("picture.png")).path);
  expect(await desk.theirs(checks)).toEqual(checks.map(() => 1));
});

describe("a task that needs them", () => {
  test("is scored after its postconfig, with its conj, and says by whom", async () => {
    const parameters = { command: "echo abcd", shell: true, stdout: "said" };
    const evaluator = {
      postconfig: [{ type: "execute", parameters }],
      func: ["check_list", "fuzzy_match"],
      result: [{ type: "cache_file", path: "said" }, rule("abxy")],
      expected: [rule({ expect: ["^abcd$"] }), rule({ expected: "abcd" })],
    };
    expect(await score(evaluator)).toEqual({
      taskScore: 0.75,
      taskScoreReason: null,
      taskScorer: "desktop-env 1.0.2",
    });
  });

  test("is not compared with itself where both files have one name", async () => {
    const result = await given("other-slides.pptx");
    const expected = { ...(await gold("slides.pptx")), dest: result.dest };
    expect(await score({ func: "compare_pptx_files", result, expected })).toMatchObject({ taskScore: 0 });
  });

  test("is unscored if a download fails or a program is missing", async () => {
    const expected = { type: "cloud_file", path: "https://files.test/gone", dest: "gone.pdf" };
    expect(await score({ func: "compare_pdfs", result: await given("report.pdf"), expected })).toEqual(
      unscored("Cannot download https://files.test/gone"),
    );
    const result = { type: "vm_command_line", command: "no-such-program", shell: true };
    expect(await score({ func: "fuzzy_match", result, expected: rule({ expected: "a" }) })).toEqual(
      unscored("is missing"),
    );
  });

  test("gets no 0 from a dead guest, whose silence their getter would take for a missing file", async () => {
    const desktop = await Desktop.connect(desk.lease, desk.context.signal);
    const dead = { ...desk.lease, url: `http://127.0.0.1:${await freePort()}` };
    Object.assign(desktop, { guest: new GuestClient(dead, desk.context.signal) });
    const evaluator = { func: "is_first_line_centered", result: await given("letter.docx") };
    await expect(score(evaluator, { desktop })).rejects.toThrow(GuestUnreachable);
  });

  test("gets no 0 from a history that their getter cannot read", async () => {
    await desk.context.desktop.guest.upload("~/.config/google-chrome/Default/History", Buffer.from("torn"));
    const [result, expected] = [{ type: "history", dest: "h" }, rule({ type: "keywords", keywords: ["a"] })];
    expect(await desk.theirs([{ func: "check_history_deleted", result, expected }])).toEqual([
      expect.stringContaining("cannot read Chrome's database"),
    ]);
  });

  test("gets no score from a crash, or from a fault that their code swallows", async () => {
    const [sound, sameSound] = [await desk.onGuest("a.m4a", "????"), desk.onWeb("a.m4a", "????")];
    expect(
      await desk.theirs([
        { func: "check_slide_orientation_Portrait", result: await given("picture.png") },
        { func: "compare_audios", result: sound, expected: sameSound },
        running("import torch"),
        running("bytearray(8 * 2**30)"),
        running("open('big', 'w').truncate(2**30)"),
        running("assert 1 == 2"),
        running("import pygame"),
      ]),
    ).toEqual([
      expect.stringContaining("check_slide_orientation_Portrait crashed"),
      expect.stringContaining("cannot decode the sound"),
      expect.stringContaining("No module named 'torch'"),
      expect.stringContaining("more memory than it may take"),
      expect.stringContaining("File too large"),
      0,
      1,
    ]);
  });
});

describe("code that they run", () => {
  test("reaches no file, process or listener of the host, and sees no variable or token", async () => {
    const secret = join(files, "secret");
    await writeFile(secret, "kept", { mode: 0o644 });
    let visits = 0;
    await using listener = createServer((socket) => socket.destroy(void visits++)).listen(0, "127.0.0.1");
    await once(listener, "listening");
    const attempts = [
      `open("${secret}").read()`,
      `open("${secret}", "a")`,
      `os.listdir("${files}")`,
      `os.truncate("${secret}", 0)`,
      `os.remove("${secret}")`,
      `os.rename("${secret}", "mine")`,
      `os.link("${secret}", "mine")`,
      `os.symlink("${secret}", "mine")`,
      `open("${files}/new", "w")`,
      `open(os.sys.prefix + "/new", "w")`,
      `os.open(os.sys.prefix + "/installed.txt", os.O_RDONLY | os.O_TRUNC)`,
      `open("/proc/${process.pid}/environ").read()`,
      `os.kill(${process.pid}, 0)`,
      `os.mkdir("closed", 0o300)`,
      `os.fork()`,
      `socket.create_connection(("127.0.0.1", ${listener.address().port}))`,
      `socket.socket(socket.AF_UNIX)`,
      `socket.socketpair()`,
    ];
    const outcomes = await desk.theirs([
      ...attempts.map((attempt) => running(attempt)),
      running(`os.chmod("${secret}", 0o777)`, "open('mine', 'w').write('a')"),
      running("raise ImportError(' '.join(os.environ))"),
      running(
        "raise ImportError(repr([os.sys.argv[1:], os.environ]).count(" +
          JSON.stringify(desk.lease.token) +
          "))",
      ),
      running("import requests", `requests.get("http://127.0.0.1:${listener.address().port}/")`),
    ]);
    for (const attempt of attempts)
      expect.soft(outcomes.shift(), attempt).toMatch(/a confined process may not/);
    expect(outcomes).toEqual([
      1,
      expect.not.stringMatching(/\bPATH\b|MISHAP/),
      expect.stringMatching(/ImportError: 0$/),
      expect.stringContaining("which it may not reach"),
    ]);
    expect([await readFile(secret, "utf8"), (await stat(secret)).mode & 0o777, visits]).toEqual([
      "kept",
      0o644,
      0,
    ]);
  });

  test.each([
    [{ seconds: 1 }, ["while True: pass"], "took more than 1 s"],
    [
      { threads: 8 },
      ["for _ in range(9): threading.Thread(target=time.sleep, args=[600]).start()", "time.sleep(600)"],
      "more than 8 threads",
    ],
    [
      { writtenMib: 16 },
      ["for n in range(20): open(str(n), 'wb').write(bytes(2**20))", "time.sleep(600)"],
      "wrote more than 16 MiB",
    ],
    [{}, ["while True: os.write(3, b'a' * 65536)"], "said more than 8 MiB"],
    [{}, ["ctypes.string_at(0)"], "ended without a score: SIGSEGV"],
  ])("is ended at a limit, and leaves nothing (%#)", async (limits, lines, reason) => {
    await using temporary = await temporaryFolder();
    vi.stubEnv("TMPDIR", temporary.path);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await desk.theirs([running(...lines)], { ...DEFAULT_LIMITS, ...limits })).toEqual([
      expect.stringContaining(reason),
    ]);
    expect(await readdir(temporary.path)).toEqual([]);
  });

  test("costs the score, and not the episode, if it has no scratch folder or no Python", async () => {
    const evaluators = { folder: files, whyUnavailable: async () => undefined };
    expect(await score(running("pass"), { evaluators })).toEqual(unscored("could not start: spawn"));
    vi.stubEnv("TMPDIR", join(files, "absent"));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await score(running("pass"))).toEqual(unscored("could not start: ENOENT"));
  });

  test("does not run where it cannot be confined", async () => {
    await using folder = await temporaryFolder();
    // Under this filter, the kernel seems to lack the calls that confine.
    const source = fileURLToPath(new URL("../../src/scoring/evaluators", import.meta.url));
    await mkdir(join(folder.path, "bin"));
    await writeFile(
      join(folder.path, "bin/python"),
      `#!${desk.python} -IB
import os, sys
sys.path.append("${source}")
from confined import confine, kernel, system_calls
kernel.call("prctl", confine.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
system_calls.restrict_calls()
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])`,
      { mode: 0o755 },
    );
    const evaluators = { folder: folder.path, whyUnavailable: async () => undefined };
    expect(await score(running("pass"), { evaluators })).toEqual(
      unscored("could not be confined, and so did not run"),
    );
  });
});
