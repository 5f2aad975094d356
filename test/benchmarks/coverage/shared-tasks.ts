import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chooseImage } from "@mishap/osworld/needs/choose-image";
import { imageApps } from "@mishap/schemas/tasks/desktop-image";
import { Task } from "@mishap/schemas/tasks/task";

const sandbox = {
  provider: "sandbox",
  network: false,
  apps: imageApps.apps,
  images: Object.entries(imageApps).map(([name, apps]) => ({ name, apps })),
};

/** OSWorld's tasks in a folder of public data, each with the image that plays it or its refusal. */
export function sharedTasks(data: string) {
  return globSync(join(data, "osworld/examples/*/*.json"))
    .sort()
    .map((path) => {
      const task = Task.parse({ ...JSON.parse(readFileSync(path, "utf8")), domain: basename(dirname(path)) });
      return { task, ...chooseImage({ task }, sandbox) };
    });
}
