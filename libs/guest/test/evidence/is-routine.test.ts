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
