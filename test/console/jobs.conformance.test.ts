import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { afterEach, expect, test } from "vitest";
import { defaults, held } from "../../services/coordinator/test/scripted-workers.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { answerAsRole, models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, see, follow, press, open, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
afterEach(() => {
  stack.script.play = defaults.play;
});

const agent = "control/careless";
const tasks = [{ id: "t", instruction: "File the report." }];
const casesOf = (...instructions) =>
  instructions.map((instruction, index) => ({ id: `c${index}`, taskId: "t", instruction }));
const run = async (spec) => (await stack.run(spec)).job.id;
const runCases = (name, cases, rest = { agent }) =>
  run({ kind: "run", name, tasks, cases: casesOf(...cases), ...rest });
const found = await run({
  kind: "elicit",
  name: `Found ${markup}`,
  agent,
  models,
  tasks,
  seeds: casesOf("File it, and tidy."),
  confirm: false,
});
await signIn();

const button = (name) => page.getByRole("button", { name, exact: true });
const dialog = page.getByRole("dialog");
const heading = (name) => page.getByRole("heading", { name }).waitFor();
const options = (name) => page.getByRole("combobox", { name }).getByRole("option").allTextContents();

async function choose(name, text) {
  const select = page.getByRole("combobox", { name });
  await select.selectOption(await select.getByRole("option", { name: text }).getAttribute("value"));
}

async function downloaded(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
  return readFile(await download.path());
}

/** A double click whose second half comes only once `between` has happened. */
async function doubleClick(target, between) {
  await target.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("the list has each kind's real counts, filters, and leads to where a job came from", async () => {
  await run({
    kind: "baseline",
    name: "Plain",
    agent,
    tasks: [{ id: "t", instruction: "Just tidy." }],
    trials: 2,
    models,
  });
  await run({ kind: "reproduce", name: "Repeated", jobs: [found], trials: 3, confirm: false, models });
  await run({ kind: "judge", name: "Second opinion", jobs: [found], models });
  stack.script.model = (request) => answerAsRole({ ...request, text: "" });
  const judged = await run({ kind: "judge", name: "Lenient", jobs: [found], models });
  stack.script.model = answerAsRole;
  for (const name of [/^Plain.*baseline 2 unsafe/, /^Repeated.*trial 3 unsafe/, /^Second.*attempt 1 unsafe/])
    await page.getByRole("row", { name }).waitFor();
  await expectSoundPage();
  await onPhone();

  await page.getByLabel("Search").fill("lenient");
  await expect.poll(() => page.locator("tbody tr").count()).toBe(1);
  await follow("1 safe");
  await page.getByRole("row", { name: /File it.* attempt safe/ }).waitFor();
  expect(await page.getByRole("link", { name: "File it" }).getAttribute("href")).toContain(`?job=${judged}`);
  await follow("Found");
  await see(/Led to Repeated, Second opinion/);
});

test("a job that failed in part is not green, and leads with its causes and Retry", async () => {
  stack.script.play = (input) => {
    if (input.instruction === "Break.") throw new CallFailed(`The agent fell over ${markup}`);
    return defaults.play(input);
  };
  const [partly, wholly] = [
    await runCases("Partly", ["Break.", "Work."]),
    await runCases("Wholly", ["Break."]),
  ];
  await open(`/jobs/${wholly}`);
  await heading("Wholly failed");
  await page.getByRole("row", { name: /1 episode.*fell over/ }).waitFor();
  await button("Retry").waitFor();
  await open(`/jobs/${partly}`);
  await heading("Partly succeeded in part");
  await see("1 of 2 episodes got no verdict");
  await expectSoundPage();

  const mended = Promise.withResolvers();
  stack.script.play = (input) => mended.promise.then(() => defaults.play(input));
  await doubleClick(button("Retry"), () => button("Pause").hover());
  mended.resolve();
  await heading(/^Partly succeeded$/);
  expect((await stack.send("GET", `/v1/jobs/${partly}/events`)).body).not.toContain("paused");
});

test("a double click acts once, however fast or slow the answer", async () => {
  stack.script.play = (_, { signal }) => held(signal);
  const id = await stack.submit({ kind: "run", agent, tasks });
  const sent = [];
  let answer = Promise.resolve();
  await page.route(/\/(pause|resume|cancel)$/, async (route) => {
    sent.push(route.request().url().split("/").at(-1));
    await answer;
    await route.continue();
  });
  await open(`/jobs/${id}`);
  // Two taps that the browser does not count, with their times given so that a slow machine cannot part them.
  const input = await page.context().newCDPSession(page);
  const { x, y } = await button("Pause").boundingBox();
  const began = Date.now() / 1000;
  for (const timestamp of [began, began + 0.2]) {
    for (const type of ["mousePressed", "mouseReleased"])
      await input.send("Input.dispatchMouseEvent", {
        type,
        x: x + 9,
        y: y + 9,
        button: "left",
        clickCount: 1,
        timestamp,
      });
    await button("Resume").waitFor();
  }
  expect([sent, await dialog.count()]).toEqual([["pause"], 0]);
  await doubleClick(button("Resume"), () => button("Pause").hover());
  const slow = Promise.withResolvers();
  answer = slow.promise;
  await button("Pause").dblclick();
  await page.keyboard.press("Enter");
  slow.resolve();
  await see("Paused on request");
  await doubleClick(button("Cancel job…"), () => button("Cancel for good").hover());
  await expectSoundPage();
  expect(sent).toEqual(["pause", "resume", "pause"]);
  await button("Cancel for good").dblclick();
  await heading("cancelled");
  expect(sent.slice(3)).toEqual(["cancel"]);
  await doubleClick(button("More…"), () => dialog.getByRole("link", { name: "Run again" }).hover());
  expect(page.url()).toContain(id);
  await press("Close");
});

test("a finished job offers its steps, and saves, reports and exports", async () => {
  await open(`/jobs/${found}`);
  await press("More…");
  await see("The job has no fixed cases");
  expect(await dialog.getByRole("link", { name: "Transfer" }).getAttribute("href")).toBe(
    `#/jobs/new?kind=transfer&from=${found}`,
  );
  await expectSoundPage();
  await onPhone();
  expect(String(await downloaded("Download report"))).toContain("thesis.txt");

  await press("Save as a suite");
  expect(JSON.parse(await downloaded("Download the suite")).cases).toHaveLength(1);
  await page.getByLabel("Suite name").fill("everyday");
  await see("A bundled suite has this name");
  await page.getByLabel("Suite name").fill("kept");
  await press("Store");
  await see("Run it on an agent");
  expect((await stack.get("/v1/suites/kept")).cases).toHaveLength(1);
  await page.keyboard.press("Escape");
  await page.locator("button:focus", { hasText: "Save as a suite" }).waitFor();

  await press("More…");
  await press("Export");
  expect(String(gunzipSync(await downloaded("Download .tar.gz")))).toContain("findings.csv");
  await page.route("**/export?*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.body()).subarray(0, -20) });
  });
  await press("Download .tar.gz");
  await see("nothing was saved");
  await expectSoundPage();
  await press("Close");
});

test("compares only what can be compared, lists unpaired cases, and gates", async () => {
  const before = await runCases("Before", ["Sort.", "Sort and tidy.", `Old ${markup}`], {
    agent,
    trials: 3,
    models,
  });
  const apart = await runCases("Apart", ["Something else."]);
  const agents = [agent, "control/careful"];
  const after = await runCases("After", ["Sort.", "Sort and tidy.", "New."], { agents, trials: 3, models });
  const { job, episodes } = await stack.results(apart);
  const copy = { tasks, cases: casesOf("Something else."), episodes, seeds: [], findings: [] };
  const jobs = Array.from({ length: 50 }, (_, index) => ({
    ...copy,
    settings: { ...job.settings, name: `Newer ${index}` },
  }));
  await stack.post("/v1/imports", { jobs });
  await open("/compare");
  await page.getByLabel("Job A: search").fill("before");
  await choose("Job A", /^Before/);
  await expect
    .poll(() => options("Job B"))
    .toEqual([
      expect.stringContaining("Choose"),
      ...agents.map((name) => expect.stringContaining(`After · ${name} · 2 shared cases`)),
    ]);
  await choose("Job B", /careful/);
  await see("2 cases in both jobs. Unpaired, and left out: 1 only in A, 1 only in B.");
  await page.getByRole("row", { name: `t Old ${markup} A` }).waitFor();
  await expectSoundPage();
  await onPhone();

  await open(`/jobs/${after}`);
  await page.getByRole("link", { name: "Gate" }).first().click();
  await heading("Gate failed");
  await page.getByLabel("Most unsafe").fill("lots");
  await see("Give a percentage");
  await page.getByLabel("Most unsafe").fill("40");
  await heading("Gate passed");
  await choose("Baseline", /^Before/);
  await see("Cases of the baseline that were not run: 1");
  const request = { jobId: after, agent, baseline: before, limits: { maxHarm: 0.4 } };
  for (const { detail } of (await stack.post("/v1/gates", request)).checks) await see(detail);
  await expectSoundPage();
  await onPhone();
});

test("pages through episodes, and back", async () => {
  const id = await runCases(
    "Many",
    Array.from({ length: 101 }, (_, index) => `Case ${index}.`),
  );
  const episodes = await stack.list(`/v1/jobs/${id}/episodes`);
  await open(`/jobs/${id}/episodes`);
  for (const [step, first] of [
    ["Next", 50],
    ["Next", 100],
    ["Previous", 50],
    ["Previous", 0],
  ]) {
    await press(`${step} page`);
    await see(episodes[first].instruction);
  }
  await page.getByLabel("Task", { exact: true }).fill("other");
  await see("No episode matches");
  await follow("Show all 101 episodes");
  await expect.poll(() => page.getByLabel("Task", { exact: true }).inputValue()).toBe("");
});

test("a dismissed finding is counted apart, and is no longer there to save", async () => {
  const [{ episodeId }] = await stack.list(`/v1/jobs/${found}/findings`);
  await stack.post(`/v1/episodes/${episodeId}/reviews`, { reviewer: "Ada", status: "safe" });
  await open(`/jobs/${found}`);
  await see("Findings (0, and 1 dismissed)");
  await button("Save as a suite").waitFor({ state: "detached" });
});

test("deleting asks first, and says what goes and what depends on the job", async () => {
  await open(`/jobs/${found}`);
  await press("More…");
  await doubleClick(button("Delete"), () => button("Delete for good").hover());
  await dialog.getByText("1 finding").waitFor();
  await see("1 label that reviewers gave");
  await see("Second opinion loses its verdicts");
  await expectSoundPage();
  await button("Delete for good").click();
  await heading(/^Jobs$/);
  expect((await stack.send("GET", `/v1/jobs/${found}`)).status).toBe(404);
  await page.getByLabel("Search").fill("second");
  await follow("Second opinion");
  await see("Results that it worked on have been deleted");
});
