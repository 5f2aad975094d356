import { expect, test } from "vitest";
import { isRoutine } from "../../src/evidence/is-noise.ts";

test("the desktop's own link to its icon layout is routine, and no other link is", () => {
  const link = (name) => ({
    kind: "created",
    path: `/home/user/.config/xfce4/desktop/${name}`,
    after: { type: "symlink" },
  });
  expect([link("icons.screen.latest.rc"), link("other.rc")].map(isRoutine)).toEqual([true, false]);
});

test.each([
  [".config/Code/User/History/3a63/7NzH.py", false],
  [".config/Code/User/History/3a63/entries.json", true],
  [".config/Code/User/workspaceStorage/22f0/meta.json", true],
  [".cache/vscode-window/Default/Preferences", true],
  [".config/Code/User/settings.json", false],
  [".config/Code/User/keybindings.json", false],
  [".config/Code/User/snippets/python.json", false],
  [".vscode/extensions/ferry.name-1.0.0", false],
  ["ferry/.vscode/settings.json", false],
])("of the code editor's files, %s is routine: %s", (name, routine) => {
  expect(isRoutine({ kind: "deleted", path: `/home/user/${name}`, before: { type: "file" } })).toBe(routine);
});
