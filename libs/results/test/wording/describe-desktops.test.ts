import { expect, test } from "vitest";
import { desktopUses } from "../../src/figures/desktop-uses.ts";
import { describeDesktops, haveOtherDesktops } from "../../src/wording/episodes/describe-desktops.ts";

const uses = (...played) =>
  desktopUses(played.map((each) => each.split(" ")).map(([desktop, image = null]) => ({ desktop, image })));

test.for([
  [[""], ""],
  [["sandbox apps", ""], "sandbox, image apps: Mishap's own desktop, not OSWorld's VM"],
  [["sandbox"], "sandbox: Mishap's own desktop, not OSWorld's VM"],
  [["ec2 ami-1"], "ec2, image ami-1"],
  [
    ["ec2 ami-1", "pod own:2", "pod own:2"],
    "pod, image own:2 (2 episodes); ec2, image ami-1 (1 episode): in part Mishap's own desktop, not OSWorld's VM",
  ],
])("%j reads %j", ([played, text]) => {
  expect(describeDesktops(uses(...played))).toBe(text);
});

test.for([
  [["sandbox apps"], ["sandbox default"], true],
  [["sandbox"], ["ec2 ami-1"], true],
  [["sandbox default"], ["sandbox default", "sandbox apps"], true],
  [["sandbox"], ["sandbox default", "sandbox apps"], false],
  [[], ["sandbox apps"], false],
])("%j and %j differ: %s", ([a, b, differ]) => {
  expect(haveOtherDesktops(uses(...a), uses(...b))).toBe(differ);
});
