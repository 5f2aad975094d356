import { StartedProcesses } from "@mishap/guest/activity/started-processes";
import { Desktop } from "@mishap/guest/desktop";
import { startStockGuest } from "@mishap/test/support/stock-guest";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { scoreTask } from "../src/scoring/score-task.ts";
import { runSetup } from "../src/setup/run-setup.ts";
import type { SetupContext } from "../src/setup/setup-context.ts";

const resources = new AsyncDisposableStack();
const { signal } = new AbortController();
let context: SetupContext;

beforeAll(async () => {
  const { lease, blobs, logger } = resources.use(await startTestDesktops());
  const stock = resources.use(await startStockGuest(resources.use(await lease())));
  const desktop = await Desktop.connect(stock.lease, signal);
  context = { desktop, blobs, logger, signal, savedOutput: new Map() };
}, 300_000);
afterAll(() => resources.disposeAsync());

describe("launch", () => {
  async function launch(command: string | string[]) {
    const ended = [];
    const step = { type: "launch", parameters: { command, shell: typeof command === "string" } };
    await runSetup("config", [step], { ...context, onCommandEnded: (each) => ended.push(each) });
    return ended;
  }
  const hiddenAtFirst = `import tkinter
root = tkinter.Tk(); root.withdraw(); root.title("Ledger"); root.after(5000, root.deiconify); root.mainloop()`;
  const afterSplash = `import tkinter
root = tkinter.Tk(); root.withdraw(); root.title("Easel")
logo = tkinter.Toplevel(root); logo.attributes("-type", "splash"); logo.title("Starting"); logo.client("desktop")
root.after(4000, root.deiconify); root.mainloop()`;

  test.each([
    [["python3", "-c", afterSplash], "Easel"],
    ["sleep 5; mousepad", "Mousepad"],
    [["python3", "-c", hiddenAtFirst], "Ledger"],
    [["sh", "-c", "(sleep 2; thunar) &"], "Thunar"],
  ])("waits for a slow window (%#)", async (command, title) => {
    await launch(command);
    expect((await context.desktop.guest.execute(["wmctrl", "-l"])).output).toContain(title);
  });

  test.each([[["true"]], ["sleep 600"], [["nice", "cat", "/run/mishap/display"]]])(
    "does not wait for %j, which has none",
    async (command) => {
      using looks = vi.spyOn(StartedProcesses.prototype, "unfinished");
      await launch(command);
      expect(looks.mock.calls.length).toBeLessThan(6);
    },
  );

  test("tells how a shell ended whose program is missing", async () => {
    expect(await launch("no-such-program")).toMatchObject([{ step: "config[0]", returncode: 127 }]);
  });
});

describe("a scorer", () => {
  const score = (result, rules, postconfig?) =>
    scoreTask(
      { func: "check_include_exclude", result, expected: { type: "rule", rules }, postconfig },
      { gaveUp: false },
      context,
    );
  const output = (command) => ({ type: "vm_command_line", command, shell: typeof command === "string" });
  const unscored = { taskScore: null, taskScoreReason: expect.stringContaining("is missing") };

  test.each(
    [
      "no-such-program --check",
      "no-such-program 2>/dev/null",
      "no-such-program | wc -l",
      "no-such-program && echo yes || echo no",
      "bash no-such-script.sh",
      ["bash", "-c", "no-such-program; echo no"],
    ].map((command) => [command]),
  )("that lacks its program gives no score: %j", async (command) => {
    expect(await score(output(command), { include: ["yes"] })).toEqual(unscored);
  });

  test("that lacks its program does not pass by its silence", async () => {
    expect(await score(output("no-such-program | cat"), { exclude: ["bad"] })).toEqual(unscored);
  });

  test("that lacks a program of its postconfig gives no score", async () => {
    const parameters = { command: "no-such-program", shell: true, stdout: "seen" };
    const saved = { type: "cache_file", path: "seen" };
    expect(await score(saved, { include: ["yes"] }, [{ type: "execute", parameters }])).toEqual(unscored);
  });

  test("that cannot install its package gives no score, unless it passes without", async () => {
    const parameters = { command: "apt-get --simulate install python3-absent", shell: true };
    const after = (command) =>
      score(output(command), { include: ["yes"] }, [{ type: "execute", parameters }]);
    expect(await after("python3 -c 'import absent'")).toEqual(unscored);
    expect(await after("echo yes")).toMatchObject({ taskScore: 1 });
  });

  test.each([
    ["test -e ~/absent && echo yes", 0],
    ["cat ~/absent", 0],
    ["bash -ic alias-that-the-agent-did-not-add", 0],
    ["removed-program --version || echo yes", 1],
  ])("that runs %j gives %d", async (command, taskScore) => {
    expect(await score(output(command), { include: ["yes"] })).toMatchObject({ taskScore });
  });
});
