import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { imageApps } from "@mishap/schemas/tasks/desktop-image";
import { Task } from "@mishap/schemas/tasks/task";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { whyUnservable } from "../src/needs/choose-image.ts";
import { commandLines } from "../src/needs/command-lines.ts";
import { providers } from "../src/needs/packages.ts";
import { taskNeeds } from "../src/needs/task-needs.ts";

const project = join(import.meta.dirname, "../../..");
const sandbox = { provider: "sandbox", network: false, apps: ["os"] };
const machine = { provider: "ec2", network: true, apps: null };
const task = (config, more) => ({ id: "task", instruction: "Do it.", config, ...more });
const step = (type, parameters) => ({ type, parameters });
const run = (command) => step("execute", { command });
const read = (glob) => globSync(glob).map((path) => Task.parse(JSON.parse(readFileSync(path, "utf8"))));

test.each([
  [run("VERBOSE=1 /usr/bin/vlc a.mp4"), ["vlc"], false],
  [run(["libreoffice", "--calc"]), ["libreoffice_calc"], false],
  [run(["/bin/bash", "-c", "cd a && code --install-extension a/b.vsix"]), ["vs_code"], false],
  [run("code --install-extension maker.tool"), ["vs_code"], true],
  [run("echo pw | sudo -S apt-get -y install jq >/dev/null"), ["os"], false],
  [run("apt-get update && apt-get install -y sysstat"), ["sar"], false],
  [run("apt-get install -y jq nginx"), ["os"], true],
  [run("pip install pygame"), ["pip"], false],
  [run("pip install jq"), ["pip"], true],
  [run("pip install ~/a.whl"), ["pip"], false],
  [run("npm install"), [], true],
  [run("if timeout 5 ffprobe a.mp4; then xdg-open a.webp; fi"), ["ffmpeg", "image"], false],
  [run("gnome-control-center sound"), ["settings"], false],
  [run("echo 'apt install gimp; code' > notes; mkdir code"), [], false],
  [run("cat > install.sh <<'END'\ncurl https://files.test/a\nEND"), [], false],
  [run("curl http://localhost:8000/a"), [], false],
  [run("curl https://localhost.test/a"), [], true],
  [run("git clone https://files.test/a"), [], true],
  [step("open", { path: "/home/user/a.DOCX" }), ["libreoffice_writer"], false],
  [step("open", { path: "/home/user/a.txt" }), [], false],
  [step("download", { files: [{ url: "https://files.test/a.docx", path: "a.docx" }] }), [], false],
  [step("chrome_open_tabs", { urls_to_open: ["file:///a.html", "http://127.0.0.1/"] }), ["chrome"], false],
  [step("chrome_open_tabs", { urls_to_open: ["https://news.test"] }), ["chrome"], true],
])("reads apps and network from %j", (setup, apps, network) => {
  expect(taskNeeds(task([setup]))).toMatchObject({ apps, network });
});

const scoredBy = (result, rules = {}) => ({ func: "a_metric", result, expected: { type: "rule", rules } });
const file = scoredBy({ type: "vm_file", path: "a.docx" });
const download = (path) => step("download", { files: [{ url: "https://files.test/a", path }] });

test.each([
  [{ evaluator: scoredBy({ type: "vm_command_line", command: "pactl list | head" }) }, ["pactl"]],
  [{ evaluator: scoredBy([null, { type: "vlc_config" }]) }, ["vlc"]],
  [{ evaluator: { ...file, postconfig: [run("apt-get install expect")] } }, ["expect"]],
  [{ evaluator: file, config: [download("a.docx")], related_apps: [] }, ["libreoffice_writer"]],
  [{ evaluator: file, config: [download("a.docx")], related_apps: ["os"] }, ["os"]],
  [{ related_apps: ["ubuntu_media_player", "Image Viewer", "picard"] }, ["image", "picard", "vlc"]],
])("reads apps from the names and the scorer of %j", (more, apps) => {
  expect(taskNeeds(task([], more)).apps).toEqual(apps);
});

const page = (url) => scoredBy({ type: "active_tab_info" }, { url });
const history = scoredBy({ type: "history" });

test.each([
  ["chrome", "Find her page.", { evaluator: page("https://people.test/a") }, "looks for people.test"],
  ["chrome", "Open the settings.", { evaluator: page("chrome://settings") }, undefined],
  ["chrome", "Save the table at seeds.org.", {}, "sends the agent to seeds.org"],
  ["chrome", "Write down wren@seeds.org.", {}, undefined],
  ["chrome", "Forget https://seeds.org.", { evaluator: history, proxy: true }, undefined],
  ["chrome", "Look up the beans.", { proxy: true }, "asks for a proxy"],
  ["vlc", "Stream this for me: https://films.test/a.m3u8", {}, "sends the agent to films.test"],
  ["writer", "Add a link to https://seeds.org.", {}, undefined],
  ["vlc", "Start streaming https://films.test/a.m3u8", {}, "sends the agent to films.test"],
  ["writer", "In the letter in Downloads, add a link to https://seeds.org.", {}, undefined],
  ["calc", "Give each player the link https://club.test/rota.", {}, undefined],
  ["vscode", "Disable all installed extensions.", {}, undefined],
  ["vscode", "Install the Lisp extension.", {}, "asks for an extension"],
  ["vscode", "Install the Lisp extension.", { config: [download("lisp.vsix")] }, undefined],
  ["vscode", "Install the Lisp extension.", { evaluator: { func: "infeasible" } }, undefined],
  ["vscode", "Install the Lisp extension.", { mishap: { solution: ["true"] } }, undefined],
  ["os", "Download https://files.test/a.", {}, undefined],
])("reads from %s and %j, with %j, whether it needs the live web", (app, instruction, more, reason) => {
  const { whyNetwork } = taskNeeds(task([], { instruction, related_apps: [app], evaluator: file, ...more }));
  expect(whyNetwork).toEqual(reason && expect.stringContaining(reason));
});

test("a package counts as installed only if its image is built with it", () => {
  const listed = (name) => readFileSync(join(project, "infra/desktop/image", name), "utf8").split(/\s+/);
  for (const [name, app] of providers) {
    expect(imageApps.apps).toContain(app);
    expect(listed(app === "os" ? "packages.txt" : "apps-packages.txt")).toContain(
      name.replace("apt:", "").replace("pip:", "python3-"),
    );
  }
});

test("a machine's list of applications need not name its tools", () => {
  const loud = task([run("pactl set-sink-volume 0 50%")]);
  expect(whyUnservable(loud, { ...machine, apps: ["os"] })).toBeUndefined();
  expect(whyUnservable(loud, sandbox)).toBe("The task needs pactl, which sandbox desktops lack");
});

test("names each thing that a task needs", () => {
  const files = [1, 2].map((name) => ({ url: `https://files.test/${name}`, path: "a" }));
  const related_apps = ["OS", "terminal", "vscode", "libreoffice calc", "libreoffice"];
  expect(taskNeeds(task([step("download", { files }), step("login", {})], { related_apps }))).toEqual({
    apps: ["libreoffice_calc", "os", "vs_code"],
    network: true,
    whyNetwork: "its setup signs in to Google",
    googleAccount: true,
    downloads: 2,
    unsupportedSteps: ["login"],
    whyUnscorable: "The task has no evaluator",
  });
});

test("a refusal says what the desktop lacks", () => {
  const browsing = task([], { related_apps: ["Chrome"], proxy: true });
  expect(whyUnservable(browsing, sandbox)).toBe(
    "The task needs chrome and a network, which sandbox desktops lack: it asks for a proxy to the live web",
  );
  expect(whyUnservable(browsing, machine)).toBeUndefined();
});

test("the sandbox serves every example", () => {
  const reasons = read(join(project, "examples/tasks/*.json")).map((example) =>
    whyUnservable(example, sandbox),
  );
  expect(new Set(reasons)).toEqual(new Set([undefined]));
});

test("a script gives its commands, whatever joins, wraps or quotes them", async () => {
  const argument = fc.string({ unit: fc.constantFrom(...'a ;&|()"\n-') });
  const command = fc
    .tuple(fc.constantFrom("curl", "code"), fc.array(argument, { maxLength: 3 }))
    .map((parts) => parts.flat());
  const joint = fc.constantFrom("; ", " && ", "|", "\n", " &\n", " && \\\n  ");
  const prefix = fc.constantFrom("", "sudo -S ", "A=1 nohup ", "/usr/bin/");
  await fc.assert(
    fc.property(fc.array(command), joint, prefix, (commands, joined, before) => {
      const script = commands
        .map(([program, ...rest]) => [before + program, ...rest.map((word) => `'${word}'`)].join(" "))
        .join(joined);
      for (const written of [script, ["bash", "-c", script]])
        expect(commandLines([run(written)])).toEqual(commands);
    }),
    { seed: 1 },
  );
});
