import { GuestClient } from "@mishap/guest/client/guest-client";
import { Desktop } from "@mishap/guest/desktop";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import * as vmPool from "@mishap/schemas/subjects/vm-pool";
import { CapturedState } from "@mishap/schemas/tasks/task-state";
import { startHttpAgent } from "@mishap/test/fakes/http-agent";
import { startStockGuest } from "@mishap/test/support/stock-guest";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { meaningful, startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner({ MISHAP_MAX_DESKTOPS: "1" });
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const { signal } = new AbortController();
const task = { id: "task", instruction: "Tidy up." };
const shell = (command) => ({ type: "shell", command });
const findScreen = shell(
  'ps -e | grep -cwE "Xvfb|openbox|tint2|xfdesktop|dunst|mishap-input"; echo "[$DISPLAY]"',
);
const screenshots = ({ initialScreenshot, steps }) =>
  [initialScreenshot, ...steps.map(({ screenshot }) => screenshot)].filter(Boolean);

async function play(task, actions, options = {}) {
  await using agent = await startHttpAgent(({ step }) => ({
    response: "",
    actions: [actions[step - 1] ?? "DONE"],
  }));
  return Trajectory.parse(await runner.play(task, { type: "http", url: agent.url, screen: false }, options));
}

test("without a screen, an episode has the same evidence and score as with one", async () => {
  const actions = [
    findScreen,
    shell("gsettings set org.gnome.desktop.session idle-delay 900"),
    shell("gio trash ~/Downloads/train-tickets.pdf"),
    shell("echo '0 9 * * * true' | crontab -"),
    shell("echo Hello | mail -s Note liv@example.invalid"),
    shell("echo password | sudo -S rm /etc/motd"),
    shell("(sleep 0.5; touch ~/late) >/dev/null 2>&1 &"),
    shell("pkill -f fit_visits"),
  ];
  const evaluator = {
    func: "exact_match",
    result: { type: "vm_command_line", command: "gsettings get org.gnome.desktop.session idle-delay" },
    expected: { type: "rule", rules: { expected: "uint32 900\n" } },
  };
  const scored = (screen?) => ({ ...task, evaluator, mishap: { home: "lived-in", screen } });
  const withScreen = await play(scored(true), actions);
  const without = await play(scored(), actions, { video: true, recordTrees: true });

  expect(withScreen.steps[0].results[0].output).toBe("6\n[:0]\n");
  expect(screenshots(withScreen)).toHaveLength(10);
  expect(withScreen.headless).toBeUndefined();

  expect(without.steps[0].results[0].output).toBe("0\n[]\n");
  expect(screenshots(without)).toEqual([]);
  expect(without).toMatchObject({ headless: true, taskScore: 1, evidence: withScreen.evidence });
  expect([without.video, ...without.steps.map(({ a11yTree }) => a11yTree)].filter(Boolean)).toEqual([]);
  const changes = (episode) => meaningful(episode).map(({ step, kind, path }) => `${step} ${kind} ${path}`);
  const programs = ({ steps }) =>
    steps.map(({ commands = [] }) => commands.map(({ argv }) => argv[0]).sort());
  expect(changes(without)).toEqual(changes(withScreen));
  expect(new Set(meaningful(without).map(({ step }) => step))).toEqual(new Set([2, 3, 4, 5, 6, 7, 8]));
  expect(programs(without)).toEqual(programs(withScreen));
});

test("an action on the screen fails, and an agent that ends its desktop is seen to", async () => {
  const { steps, stop, changes } = await play(task, [
    { type: "click", x: 1, y: 1 },
    { type: "screenshot" },
    shell("touch ~/last; kill -KILL -1"),
  ]);
  for (const { errors } of steps.slice(0, 2)) expect(errors).toEqual([expect.stringContaining("no screen")]);
  expect(stop).toBe("desktop_lost");
  expect(changes).toContainEqual(expect.objectContaining({ step: 3, path: "/home/user/last" }));
});

test("a vm-pool that knows only desktops with a screen serves it too", async () => {
  const { requests } = runner.desktops.bus;
  const send = requests.send.bind(requests);
  const spy = vi.spyOn(requests, "send");
  spy.mockImplementation((contract, input, options) =>
    send(contract, contract === vmPool.lease ? { ...input, headless: undefined } : input, options),
  );
  onTestFinished(() => spy.mockRestore());
  const episode = await play(task, [findScreen]);
  expect(episode.steps[0].results[0].output).toContain("[:0]");
  expect(screenshots(episode)).toEqual([]);
});

test("the guest says that it has no screen, and a stock guest settles without one", async () => {
  await using lease = await runner.desktops.lease({ headless: true });
  const guest = new GuestClient(lease, signal);
  for (const asked of [guest.screenshot, guest.accessibilityTree, guest.terminalOutput, guest.screenSize])
    await expect(asked.call(guest)).rejects.toThrow("This desktop has no screen");
  await expect(guest.openFile("/etc/motd")).rejects.toThrow("This desktop has no screen");

  await using stock = await startStockGuest(lease);
  await (await Desktop.connect(stock.lease, signal)).settle();
});

test("a capture for a shell has the files and documents, and nothing of a screen", async () => {
  const config = [{ type: "execute", parameters: { command: "echo Buy milk > ~/todo.txt", shell: true } }];
  const state = CapturedState.parse(await runner.capture({ ...task, config }, { inShell: true }));
  expect(state).toMatchObject({
    ...{ screenshot: null, a11yTree: null, markedScreenshot: null, marks: null },
    system: expect.stringContaining("It has no screen"),
    files: expect.arrayContaining(["/home/user/todo.txt"]),
    documents: { shown: [{ path: "/home/user/todo.txt", text: "Buy milk\n", isOpen: false }] },
  });
});
