// Runs once for each window, when that has been drawn. It answers the `code` command: see ../window.py.

const { existsSync } = require("node:fs");
const { createServer } = require("node:net");
const { createInterface } = require("node:readline");
const { commands, Range, Uri, window, workspace } = require("vscode");

let focusedAt = Date.now();

/** @type {Record<string, (...args: any[]) => unknown>} */
const requests = {
  describe: () => ({
    project: workspace.workspaceFile?.path ?? workspace.workspaceFolders?.[0]?.uri.path ?? null,
    folders: folders().map(({ uri }) => uri.path),
    labels: [window.tabGroups.activeTabGroup.activeTab?.label, workspace.name].filter(Boolean),
    focused_at: focusedAt,
  }),
  openFile,
  compare: (left, right) => commands.executeCommand("vscode.diff", Uri.file(left), Uri.file(right)),
  // The page is loaded anew, so this never finishes here.
  openProject: (path) =>
    void commands.executeCommand("vscode.openFolder", Uri.file(path), { forceReuseWindow: true }),
  // As VS Code's own command does. The public API would also write each folder's name into the workspace's file.
  addFolders: (...paths) => {
    const added = paths.map((path) => ({ folderUri: Uri.file(path) }));
    void commands.executeCommand("_remoteCLI.windowOpen", added, { addMode: true });
  },
  awaitClosing,
};

/** @param {import("vscode").ExtensionContext} context */
exports.activate = ({ subscriptions }) => {
  const server = createServer((socket) => {
    createInterface(socket)
      .on("error", () => socket.destroy())
      .once("line", async (line) => socket.end(JSON.stringify(await answer(line))));
  }).listen(`${process.env.XDG_RUNTIME_DIR}/vscode-window-${process.pid}.sock`);
  subscriptions.push(
    { dispose: () => server.close() },
    window.onDidChangeWindowState(({ focused }) => {
      if (focused) focusedAt = Date.now();
    }),
  );
};

/**
 * @param {string} line A request's name and its arguments.
 * @returns {Promise<object>}
 */
async function answer(line) {
  try {
    const [name, ...args] = JSON.parse(line);
    return { result: (await requests[name]?.(...args)) ?? null };
  } catch (error) {
    return { error: String(error) };
  }
}

/** @returns {readonly import("vscode").WorkspaceFolder[]} */
function folders() {
  return workspace.workspaceFolders ?? [];
}

/**
 * A file that does not exist is made when it is first saved.
 * @param {string} path
 * @param {number | null} line
 * @param {number} column
 */
async function openFile(path, line, column) {
  const uri = Uri.file(path).with({ scheme: existsSync(path) ? "file" : "untitled" });
  const selection = line ? new Range(line - 1, column - 1, line - 1, column - 1) : undefined;
  await commands.executeCommand("vscode.open", uri, { preview: false, selection });
}

/**
 * @param {string} path
 * @returns {Promise<void>}
 */
async function awaitClosing(path) {
  const isOpen = () =>
    window.tabGroups.all
      .flatMap(({ tabs }) =>
        tabs.map(({ input }) => /** @type {Partial<Record<string, Uri>>} */ (input ?? {})),
      )
      .some(({ uri, modified }) => (uri ?? modified)?.path === path);
  while (isOpen()) {
    await new Promise((resolve) => {
      const listener = window.tabGroups.onDidChangeTabs(() => resolve(listener.dispose()));
    });
  }
}
