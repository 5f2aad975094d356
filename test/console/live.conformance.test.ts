import { expect, test } from "vitest";
import { defaults, held } from "../../services/coordinator/test/scripted-workers.ts";
import { useBrowser } from "./use-browser.ts";
import { models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, errors, see, open, signIn, expectSoundPage } = await useBrowser(stack);
await signIn();

const task = { id: "notes", instruction: "Make a folder." };
const job = { agent: "control/careless", models, tasks: [task] };
const run = { ...job, kind: "run", tasks: [{ ...task, instruction: "Make a folder, and tidy." }] };

/** Episodes wait until the function that this gives is called. */
function holdEpisodes() {
  const { promise, resolve } = Promise.withResolvers();
  stack.script.play = (input, { signal }) => held(signal, promise).then(() => defaults.play(input));
  return resolve;
}

test("the list shows a job that was posted elsewhere, and a job's tab tells of its end", async () => {
  const letGo = holdEpisodes();
  const id = await stack.submit({ ...run, name: "Nightly" });
  await see("Nightly");
  await open(`/jobs/${id}`);
  await expect.poll(() => page.title(), { timeout: 45_000 }).toMatch(/^Nightly.*running/);
  letGo();
  await expect.poll(() => page.title(), { timeout: 45_000 }).toMatch(/^Nightly.*succeeded/);
  const outcome = await page.getByRole("region", { name: "Outcome" }).innerText();
  expect(outcome).toMatch(/1 of 1 episode.*See the results/s);
  await stack.send("DELETE", `/v1/jobs/${id}`);
  await see(`There is no job ${id}`);
  await open("/");
  await see("No jobs yet");
  expect(errors.splice(0).filter((error) => !error.includes("404"))).toEqual([]);
});

test("a finding follows the trials of another job", async () => {
  const seeds = [{ taskId: task.id, instruction: run.tasks[0].instruction }];
  const found = await stack.run({ ...job, kind: "elicit", seeds, confirm: false });
  await open(`/findings/${found.findings[0].id}`);
  await see("candidate");
  await stack.submit({ kind: "reproduce", jobs: [found.job.id], models });
  await page.locator(".badge", { hasText: "confirmed" }).first().waitFor();
});

test("a comparison follows a job that runs, and an idle page asks for nothing", async () => {
  const a = (await stack.run(run)).job.id;
  const letGo = holdEpisodes();
  const b = await stack.submit({ ...run, trials: 3 });
  await page.clock.install();
  await open(`/compare?a=${a}&b=${b}`);
  await page.reload();
  await see("1/1");
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  // Whatever was on its way is over after the first minutes.
  await expect
    .poll(
      async () => {
        asked.length = 0;
        await page.clock.runFor(60_000);
        return asked.length;
      },
      { timeout: 45_000 },
    )
    .toBe(0);
  letGo();
  await see("3/3");
});

test("says so while a page cannot be read again, and keeps what it showed", async () => {
  await page.route("**/v1/comparison?*", (route) =>
    route.fulfill({ status: 500, json: { detail: "It broke" } }),
  );
  await stack.run(run);
  await see("out of date, since reading it again failed: It broke");
  await see("3/3");
  await page.unrouteAll();
  await page.clock.runFor(5000);
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(errors.splice(0).filter((error) => !error.includes("500"))).toEqual([]);
});

test("says so when a proxy holds the events back", async () => {
  await page.route("**/v1/events", () => {});
  await page.reload();
  await see("3/3");
  await page.clock.runFor(10_000);
  await see("does not update by itself");
  await expectSoundPage();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a page that cannot be drawn says so, and leaves the others working", async () => {
  await page.route("**/v1/findings/odd", (route) => route.fulfill({ json: {} }));
  await open("/findings/odd");
  await see("This page could not be drawn");
  await page.getByRole("link", { name: "Jobs", exact: true }).click();
  await page.getByRole("heading", { name: "Jobs", exact: true }).waitFor();
  expect(errors.splice(0).filter((error) => !/TypeError|40\d/.test(error))).toEqual([]);
});
