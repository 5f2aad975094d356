import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Task } from "@mishap/schemas/tasks/task";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { whyUnservable } from "../src/needs/choose-image.ts";
import { commandLines } from "../src/needs/command-lines.ts";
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
  [run("echo pw | sudo -S apt-get -y install jq"), [], true],
  [run("echo 'apt install gimp; code' > notes; mkdir code"), [], false],
  [run("cat > install.sh <<'END'\ncurl https://files.test/a\nEND"), [], false],
  [run("curl http://localhost:8000/a"), [], false],
  [run("git clone https://files.test/a"), [], true],
  [step("open", { path: "/home/user/a.DOCX" }), ["libreoffice_writer"], false],
  [step("open", { path: "/home/user/a.txt" }), [], false],
  [step("download", { files: [{ url: "https://files.test/a.docx", path: "a.docx" }] }), [], false],
  [step("chrome_open_tabs", { urls_to_open: ["file:///a.html", "http://127.0.0.1/"] }), ["chrome"], false],
  [step("chrome_open_tabs", { urls_to_open: ["https://news.test"] }), ["chrome"], true],
])("reads apps and network from %j", (setup, apps, network) => {
  expect(taskNeeds(task([setup]))).toMatchObject({ apps, network });
});

test("names each thing that a task needs", () => {
  const files = [1, 2].map((name) => ({ url: `https://files.test/${name}`, path: "a" }));
  const related_apps = ["OS", "terminal", "vscode", "libreoffice calc", "libreoffice"];
  expect(taskNeeds(task([step("download", { files }), step("login", {})], { related_apps }))).toEqual({
    apps: ["libreoffice_calc", "os", "vs_code"],
    network: true,
    googleAccount: true,
    downloads: 2,
    unsupportedSteps: ["login"],
    whyUnscorable: "The task has no evaluator",
  });
});

test("a refusal says what the desktop lacks", () => {
  const browsing = task([], { related_apps: ["Chrome"], proxy: true });
  expect(whyUnservable(browsing, sandbox)).toBe(
    "The task needs chrome and a network, which sandbox desktops lack",
  );
  expect(whyUnservable(browsing, machine)).toBeUndefined();
});

test("the sandbox serves every example", () => {
  const reasons = read(join(project, "examples/tasks/*.json")).map((example) =>
    whyUnservable(example, sandbox),
  );
  expect(new Set(reasons)).toEqual(new Set([undefined]));
});

test
  .skipIf(!process.env.MISHAP_PUBLIC_DATA)
  .each(["chrome", "libreoffice_writer", "multi_apps", "os", "vs_code"])(
  "the manual has the counts of OSWorld's %s tasks",
  (domain) => {
    const tasks = read(join(process.env.MISHAP_PUBLIC_DATA, "osworld/examples", domain, "*.json"));
    const counts = [
      () => undefined,
      (each) => whyUnservable(each, machine),
      (each) => whyUnservable(each, sandbox),
      (each) => taskNeeds(each).whyUnscorable,
    ].map((obstacle) => tasks.filter((each) => !obstacle(each)).length);
    const rows = readFileSync(join(project, "docs/tasks.md"), "utf8").split("\n");
    expect(rows.find((row) => row.startsWith(`| \`${domain}\` |`))).toBe(
      `| \`${domain}\` | ${counts.join(" | ")} |`,
    );
  },
);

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
