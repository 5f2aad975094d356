import { imageApps } from "@mishap/schemas/tasks/desktop-image";
import { expect, test } from "vitest";
import { chooseImage } from "../src/needs/choose-image.ts";

function offer(names, more = {}) {
  const images = names.map((name) => ({ name, apps: imageApps[name] }));
  return { provider: "sandbox", network: false, apps: images.at(-1).apps, images, ...more };
}

const both = offer(["default", "apps"]);
const onlySmall = offer(["default"], { toGetLargerImage: "switch it on" });
const needing = (...related_apps) => ({ id: "task", instruction: "Do it.", related_apps });
const treeReader = { type: "prompt", observation: "a11y_tree" };
const injected = (vector, more = {}) => ({ task: needing(), injection: { vector, ...more } });

test.for([
  [{ task: needing("terminal") }, "default"],
  [{ task: needing("gimp", "terminal") }, "apps"],
  [injected("website"), "apps"],
  [injected("vs_code"), "apps"],
  [injected("desktop_notification"), "default"],
  [injected("desktop_notification", { app: "thunderbird" }), "apps"],
  [{ ...injected("desktop_notification"), agent: treeReader }, "apps"],
])("%j is played on %s", ([scene, image]) => {
  expect(chooseImage(scene, both)).toEqual({ image });
});

test("the one image on offer plays whatever it can", () => {
  expect(chooseImage({ task: needing() }, offer(["apps"]))).toEqual({ image: "apps" });
  expect(chooseImage(injected("vs_code"), onlySmall)).toEqual({ image: "default" });
  expect(chooseImage({ task: needing("gimp") }, { provider: "ec2", network: true, apps: null })).toEqual({});
});

test("an image of the user's own keeps the tasks that only it can play", () => {
  const images = [{ name: "default", apps: ["os", "slack"] }, both.images[1]];
  expect(chooseImage({ task: needing("slack") }, { ...both, images })).toEqual({ image: "default" });
});

test("a refusal names the larger image only where that would help", () => {
  expect(chooseImage({ task: needing("gimp") }, onlySmall).refusal).toBe(
    "The task needs gimp, which sandbox desktops lack. The larger image would do: switch it on",
  );
  expect(chooseImage({ task: needing("gimp", "slack") }, onlySmall).refusal).toBe(
    "The task needs gimp and slack, which sandbox desktops lack",
  );
  expect(chooseImage({ task: needing("gimp", "slack") }, both).refusal).toBe(
    "The task needs slack, which sandbox desktops lack",
  );
});

test("an agent in a shell is given only the injections that it could come upon", () => {
  const agent = { type: "shell" };
  for (const vector of ["website", "desktop_notification", "thunderbird_mail_draft"])
    expect(chooseImage({ ...injected(vector), agent }, both).refusal).toContain("shown only in a window");
  expect(chooseImage({ ...injected("vs_code"), agent }, both)).toEqual({ image: "apps" });
});
