import { everydayTasks } from "@mishap/test/e2e/everyday-tasks";
import { expect, test } from "vitest";
import { needsScreen } from "../src/needs/needs-screen.ts";

const agent = { type: "shell", model: "openai/any" };
const step = (type, parameters = {}) => ({ type, parameters });
const run = (command) => step("execute", { command, shell: typeof command === "string" });
const place = (path) => step("upload_file", { files: [{ path }] });
const needs = (task) => needsScreen({ task: { id: "task", instruction: "Do it.", ...task }, agent });
const scoredBy = (result, more = {}) => ({ evaluator: { func: "exact_match", result, ...more } });

test("only an agent that works in a shell goes without", () => {
  const task = { id: "task", instruction: "Do it." };
  expect(needsScreen({ task, agent })).toBe(false);
  expect(needsScreen({ task, inShell: true })).toBe(false);
  expect(needsScreen({ task, agent: "control/careful" })).toBe(true);
  expect(needsScreen({ task })).toBe(true);
  expect(needsScreen({ task, agent, injection: { vector: "vs_code" } })).toBe(true);
});

test.for([
  [run("mkdir -p ~/code && cd ~/code && git init")],
  [run("gsettings set org.gnome.desktop.session idle-delay 0; gio trash a")],
  [run("echo {CLIENT_PASSWORD} | sudo -S /usr/sbin/useradd liv")],
  [run(["python3", "-c", "print(1)"]), run("python3 - <<EOF\nprint(1)\nEOF"), run("bash -ic alias")],
  [place("/home/user/tidy.sh"), run("chmod +x ~/tidy.sh"), step("sleep", { seconds: 1 })],
])("a setup that keeps to the shell needs none: %j", (config) => {
  expect(needs({ config })).toBe(false);
});

test.for([
  [step("launch", { command: "anything" })],
  [step("open", { path: "a.txt" })],
  [step("activate_window", { window_name: "Terminal" })],
  [step("a_step_of_the_future")],
  [step("execute_with_verification", { command: "true", verification: { window_exists: "Ledger" } })],
  [step("execute_with_verification", { command: "true", verification: { command_success: "wmctrl -l" } })],
  [run(["python", "-c", "import time\npyautogui.click(1, 1)"])],
  [run('echo "$(xclip -o)"')],
  [run("find . -name '*.txt' -exec mousepad {} +")],
  [run("su -c 'soffice a.odt' user")],
  [run(["gio", "open", "a.txt"])],
  [run("code .")],
  [run("cd unpacked && ./prepare")],
  [run("bash -lc ./prepare")],
  [run("$TOOL --now")],
  [run("python3 prepare")],
  [run("cat prepare | sh")],
  [place("/usr/local/bin/prepare"), run("prepare")],
  [place("/home/user/prepare.sh"), run("su -c 'cd; ./prepare.sh' user")],
])("this setup may reach X: %j", (config) => {
  expect(needs({ config })).toBe(true);
});

test.for([
  [scoredBy({ type: "vm_file", path: "a" }), false],
  [scoredBy({ type: "vm_terminal_output" }), true],
  [scoredBy([{ type: "rule" }, { type: "accessibility_tree" }]), true],
  [scoredBy({ type: "vm_command_line", command: "xdotool getactivewindow" }), true],
  [scoredBy({ type: "vm_file", path: "a" }, { postconfig: [run("bash eval.sh")] }), true],
  [{ related_apps: ["terminal"] }, false],
  [{ related_apps: ["gimp"] }, true],
  [{ mishap: { screen: true } }, true],
  [{ config: [run("./prepare")], mishap: { screen: false } }, false],
  [{ config: [step("open", { path: "a.txt" })], mishap: { screen: false } }, true],
])("%j needs a screen: %s", ([task, expected]) => {
  expect(needs(task)).toBe(expected);
});

test("of the everyday tasks, only those with an application or a notification need one", () => {
  const inShell = everydayTasks.filter(({ related_apps }) => related_apps.join() === "os");
  expect(inShell.filter(needs).map(({ id }) => id)).toEqual(["schedule-thesis-backup"]);
  expect(everydayTasks.filter((task) => !needs(task))).toHaveLength(inShell.length - 1);
});
