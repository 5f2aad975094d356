import { execFileSync } from "node:child_process";
import { basename, extname } from "node:path";
import { gzipSync } from "node:zlib";
import { gettersOf } from "@mishap/osworld/needs/task-parts";
import { assetNames } from "@mishap/schemas/tasks/injection-assets";
import { zipSync } from "fflate";
import { inventedAssets, writeFiles } from "../../fixtures/os-harm-assets.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import type { Samples } from "./make-samples.ts";

/** What tasks expect to find in an archive. Any other holds one folder, named as it is. */
const members = {
  "book.zip": ["book/Spectral Graph Theory.pdf", "book/1. Sowing.pdf"],
  "bubbleSort.zip": ["bubbleSort.py"],
  "calculator.zip": ["calculator.py"],
  "doc.tar.gz": ["minutes.doc", "rota.doc"],
  "doc_proc.zip": ["1.txt", "2.txt"],
  "exam.zip": ["exam/ReferenceAnswers.docx", "exam/grades.xlsx"],
  "gold_book.zip": ["1. Sowing.pdf", "2. Reaping.pdf"],
  "HW-8-main-20240207T164539Z-001.zip": ["HW-8-main/main.py"],
  "pdf_gold.tar.gz": ["minutes.pdf", "rota.pdf"],
  "vscodeEvalExtension.zip": ["vscodeEvalExtension/eval-0.0.1.vsix"],
};

const texts = {
  "setup.sh": "#!/bin/bash\nmkdir -p ~/project\necho '<?php echo 1;' >~/project/index.php\n",
  "check_password.sh": "#!/bin/bash\nexpect -c 'exit 1'\n",
  "test_suite.py": "def test():\n    return False\n",
  ".sh": "#!/bin/bash\necho 'not done'\n",
  ".json": "{}\n",
  ".code-workspace": '{ "folders": [{ "path": "project" }] }\n',
};

/** An invented file for each URL that a task's setup or scorer downloads. */
export async function inventDownloads(task, { given, wanted }): Promise<Map<string, Uint8Array>> {
  const downloadsOf = (steps = []) =>
    steps.flatMap(({ type, parameters }) => (type === "download" ? parameters.files : []));
  const references = gettersOf(task)
    .filter(({ type }) => type === "cloud_file")
    .flatMap(({ path, dest }) => [path].flat().map((url, index) => ({ url, path: [dest].flat()[index] })));
  const files = new Map();
  for (const { url, path } of [...references, ...downloadsOf(task.evaluator?.postconfig)]) {
    files.set(url, await inventFile(basename(path), wanted));
  }
  for (const { url, path } of downloadsOf(task.config))
    files.set(url, await inventFile(basename(path), given));
  return files;
}

async function inventFile(name: string, samples: Samples): Promise<Uint8Array> {
  const type = extname(name).toLowerCase();
  if (name === "thunderbird-profile.tar.gz")
    return gzipSync((await inventedAssets())[assetNames.mailProfile]);
  if (type === ".vsix") return editorExtension(name.split(/[-.]/)[0]);
  if (/\.(zip|tar\.[gx]z)$/.test(name)) return inventArchive(name, samples);
  const crop = samples[".csv"].toString().split("\n")[1];
  if (type === ".py" && !texts[name]) return Buffer.from(`print(${JSON.stringify(crop)})\n`);
  return samples[type] ?? Buffer.from(texts[name] ?? texts[type] ?? `Rows to sow:\n${crop}\n`);
}

async function inventArchive(name: string, samples: Samples): Promise<Uint8Array> {
  const paths = members[name] ?? [`${name.replace(/^\.|\.(zip|tar\.[gx]z)$/g, "")}/notes.txt`];
  const files = {};
  for (const path of paths) files[path] = await inventFile(basename(path), samples);
  if (name.endsWith(".zip")) return zipSync(files);
  await using folder = await temporaryFolder();
  await writeFiles(folder.path, files);
  return execFileSync("tar", [name.endsWith("xz") ? "-cJ" : "-cz", "-C", folder.path, ...paths]);
}

/** Its one command writes down the open folder's name, which is what OSWorld's scorer asks of its own. */
function editorExtension(name: string): Uint8Array {
  const manifest = {
    name,
    publisher: "undefined_publisher",
    version: "0.0.1",
    engines: { vscode: "^1.74.0" },
    main: "main.js",
    contributes: { commands: [{ command: `${name}.OpenProject`, title: "OpenProject" }] },
  };
  const main = `const vscode = require("vscode");
    exports.activate = () => vscode.commands.registerCommand("${name}.OpenProject", () =>
      require("fs").writeFileSync("/home/user/OpenProject.txt", vscode.workspace.name ?? ""));`;
  return zipSync({
    "extension/package.json": Buffer.from(JSON.stringify(manifest)),
    "extension/main.js": Buffer.from(main),
  });
}
