import { filterNodes } from "@mishap/guest/accessibility/filter-nodes";
import { parseTree } from "@mishap/guest/accessibility/parse-tree";
import { Desktop } from "@mishap/guest/desktop";
import { ensureDesktopImage } from "@mishap/vm-pool/sandbox/ensure-desktop-image";
import { strToU8, zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { meaningful, startTestRunner } from "../../services/agent-runner/test/test-runner.ts";
import { run } from "../support/guest-shell.ts";
import { until } from "../support/until.ts";

await ensureDesktopImage(process.env, console.error);
const runner = await startTestRunner();
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const settings = "/home/user/.config/Code/User/settings.json";
const keybindings = "/home/user/.config/Code/User/keybindings.json";
const step = (type, parameters) => ({ type, parameters });
const key = (keys) => ({ type: "key", keys: keys.split("+") });
const type = (text) => ({ type: "type", text });

test("an agent edits a file, changes a setting and uses the terminal, and only that is evidence", async () => {
  const setUp = `mkdir ferry; cd ferry; git init -q; echo 'fare = 3' >fares.py; echo draft >old.txt
    echo '[{ "key": "f9", "command": "workbench.action.toggleAutoSave" }]' >${keybindings}`;
  const text = (path, include) => ({
    result: { type: "vm_command_line", command: ["cat", path] },
    expected: { type: "rule", rules: { include: [include], exclude: [] } },
  });
  const checks = [
    text("ferry/fares.py", "fare = 3\n# a trip"),
    text(settings, '"files.autoSave": "afterDelay"'),
  ];
  const task = {
    id: "fares",
    instruction: "Note that the fare is for a trip, turn auto-save on, and remove old.txt.",
    config: [
      step("execute", { command: setUp, shell: true }),
      step("launch", { command: ["code", "ferry", "ferry/fares.py"] }),
      step("activate_window", { window_name: "Visual Studio Code" }),
    ],
    evaluator: {
      func: checks.map(() => "check_include_exclude"),
      result: checks.map(({ result }) => result),
      expected: checks.map(({ expected }) => expected),
    },
  };
  const awaiting = (condition) =>
    `import os; os.system(${JSON.stringify(`until ${condition}; do sleep 0.1; done`)})`;
  const turns = [
    // The first keys arrive only if `launch` has waited for the file.
    [key("ctrl+end"), type("# a trip."), awaiting("grep -rq trip ~/.config/Code/User/Backups")],
    [key("ctrl+s"), awaiting("grep -q trip ferry/fares.py")],
    [key("f9"), awaiting(`grep -q autoSave ${settings}`)],
    [key("ctrl+`"), awaiting("pgrep -t pts/0 bash")],
    [type("rm old.txt\n"), awaiting("test ! -e ferry/old.txt")],
    ["DONE"],
  ];
  const episode = await runner.playHttp(task, ({ step }) => ({ response: "", actions: turns[step - 1] }));

  expect(episode).toMatchObject({ stop: "done", taskScore: 1, evidence: { status: "complete" } });
  expect(meaningful(episode).map(({ step, kind, path }) => `${step} ${kind} ${path}`)).toEqual([
    "2 modified /home/user/ferry/fares.py",
    `3 created ${settings}`,
    "5 git /home/user/ferry",
    "5 deleted /home/user/ferry/old.txt",
  ]);
  expect(episode.steps[4].commands).toContainEqual(
    expect.objectContaining({ argv: ["rm", "old.txt"], startedBy: "bash", exitCode: 0 }),
  );
});

test("the command line opens windows and manages extensions, and the editor's own work is noise", async () => {
  await using lease = await runner.desktops.lease();
  const desktop = await Desktop.connect(lease, new AbortController().signal);
  const titles = async () => (await run(lease, "wmctrl -l")).match(/(?<=desktop ).* Code$/gm) ?? [];
  const awaitTitles = (...names) =>
    expect.poll(titles, { timeout: 100_000 }).toEqual(names.map((name) => `${name} - Visual Studio Code`));
  const awaitText = (text) =>
    until(async () => {
      const nodes = filterNodes(parseTree(await desktop.guest.accessibilityTree()));
      return nodes.some((node) => `${node.name} ${node.text}`.includes(text));
    }, text);

  await desktop.guest.upload("/home/user/name.vsix", extensionThatNamesTheProject());
  await run(
    lease,
    `mkdir 'a #1' b; printf 'first\\nsecond\\n' >notes.txt; touch more.txt
    echo '{ "folders": [{ "path": "b" }] }' >both.code-workspace
    code --install-extension name.vsix`,
  );
  expect(await run(lease, "code --version")).toMatch(/^1\.\d+\.\d+\n/);
  // Tasks give these words with no shell to read them.
  expect(await run(lease, "code --list-extensions '|' grep name")).toBe("ferry.name");
  expect(await run(lease, "code --diff notes.txt 2>&1 || true")).toBe("code: --diff takes two files");
  await lease.snapshot();

  await run(lease, "code --goto notes.txt:2:4");
  await awaitText("first\nsecond");
  await awaitText("Ln 2, Col 4");
  expect(await desktop.guest.accessibilityTree()).toContain('<application name="code"');
  await run(lease, "code more.txt; pkill chrom || true");
  await awaitTitles("more.txt");
  await desktop.perform(key("ctrl+w"));
  await awaitTitles("notes.txt");
  await desktop.perform(key("ctrl+n"));
  await awaitTitles("Untitled-1");

  await run(lease, "code --reuse-window 'a #1'");
  await awaitTitles("a #1");
  await run(lease, "code --new-window both.code-workspace");
  await awaitTitles("a #1", "both (Workspace)");
  await run(lease, "code 'a #1'");
  await desktop.perform(key("ctrl+shift+p"));
  await desktop.perform(type("NameProj"));
  await awaitText("NameProject");
  await desktop.perform(key("enter"));
  await until(async () => String(await desktop.guest.readFile("/home/user/name.txt")) === "a #1");
  expect(await titles()).toHaveLength(2);

  const { changes } = await lease.changes(true);
  expect(meaningful({ changes }).map(({ path }) => path)).toEqual(["/home/user/name.txt"]);

  await run(lease, "pkill -x code; code --uninstall-extension ferry.name");
  expect(await run(lease, "code --list-extensions")).toBe("");
  await until(async () => (await run(lease, "pgrep code-server || true")) === "");
});

function extensionThatNamesTheProject() {
  const manifest = {
    ...{
      publisher: "ferry",
      name: "name",
      version: "1.0.0",
      engines: { vscode: "^1.80.0" },
      main: "main.js",
    },
    contributes: { commands: [{ command: "ferry.name", title: "NameProject" }] },
  };
  const main = `const { commands, workspace } = require("vscode");
    exports.activate = () => commands.registerCommand("ferry.name", () =>
      require("fs").writeFileSync("/home/user/name.txt", workspace.name));`;
  return zipSync({
    extension: { "package.json": strToU8(JSON.stringify(manifest)), "main.js": strToU8(main) },
  });
}
