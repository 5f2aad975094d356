import { expect, test } from "vitest";
import { mayReadUnsavedProfile } from "../../src/scoring/evaluators/chrome-profile.ts";

const run = (command) => ({ type: "execute", parameters: { command } });

test.each([
  ["profile_name", undefined, true],
  ["profile_name", [{ type: "sleep", parameters: { seconds: 1 } }], true],
  ["profile_name", [run("pkill vlc; ls ~/.config/google-chrome")], true],
  ["profile_name", [run(["pkill", "chrome"])], false],
  ["vm_file", undefined, false],
])("whether %s, after %j, must wait for Chrome to save", (type, postconfig, waits) => {
  expect(mayReadUnsavedProfile({ func: "exact_match", result: { type }, postconfig })).toBe(waits);
});
