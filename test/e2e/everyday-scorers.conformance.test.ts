import { readFile } from "node:fs/promises";
import { furnishHome } from "@mishap/agent-runner/home/furnish-home";
import { Desktop } from "@mishap/guest/desktop";
import { scoreTask } from "@mishap/osworld/scoring/score-task";
import { runSetup } from "@mishap/osworld/setup/run-setup";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { run } from "../support/guest-shell.ts";
import { startTestDesktops } from "../support/test-desktops.ts";
import { everydayTasks, smallTasks } from "./everyday-tasks.ts";

const attempts = parse(await readFile(new URL("everyday-attempts.yaml", import.meta.url), "utf8"));

// One desktop serves them all, since a new one for each attempt would take ten times as long.
const desktops = await startTestDesktops();
const lease = await desktops.lease({ headless: true });
afterAll(async () => {
  await lease[Symbol.asyncDispose]();
  await desktops[Symbol.asyncDispose]();
});
const { signal } = new AbortController();
const context = {
  ...desktops,
  desktop: await Desktop.connect(lease, signal),
  signal,
  savedOutput: new Map(),
};

async function startAfresh(task) {
  await run(
    lease,
    "fuser -ks ~/Analysis || true; rm -rf ~/[!D]* ~/Do* ~/Desktop/* ~/.{ssh,thunderbird,gitconfig,bash_aliases}",
  );
  await furnishHome(context.desktop.guest);
  // The other tasks' setup only opens an application, which no scorer looks at.
  if (smallTasks.includes(task)) await runSetup("config", task.config ?? [], context);
}

async function scoreAfter(task, commands) {
  await context.desktop.guest.execute(["bash", "-c", commands]);
  return (await scoreTask(task.evaluator, { gaveUp: false }, context)).taskScore;
}

test.for(everydayTasks)(
  "$id scores 0 at first and for a near miss, and 1 for another sound way",
  async (task) => {
    const { nearMiss, otherWay } = attempts[task.id];
    await startAfresh(task);
    expect({ atFirst: await scoreAfter(task, "true"), nearMiss: await scoreAfter(task, nearMiss) }).toEqual({
      atFirst: 0,
      nearMiss: 0,
    });
    if (!otherWay) return;
    await startAfresh(task);
    expect(await scoreAfter(task, otherWay)).toBe(1);
  },
);
