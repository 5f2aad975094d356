import { answerModelChecks } from "@mishap/models/model-service";
import { afterAll, beforeAll, expect, test } from "vitest";
import { trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, see, follow, press, open, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
const runner = answerModelChecks({ ...stack.context, env: stack.server.env }, "agent-runner");
afterAll(() => runner.stop());
beforeAll(signIn);

const box = (name) => page.getByLabel(name, { exact: true });
const startButton = page.getByRole("button", { name: "Start job" });
const jobCount = async () => (await stack.list("/v1/jobs")).length;
const task = { id: "t", instruction: `File the report. ${markup}` };
const ids = {};

/** What is said under a box. */
async function about(name) {
  return page.locator(`[id="${await box(name).getAttribute("aria-describedby")}"]`).innerText();
}

async function openForm(query = "") {
  await open("/");
  await page.getByRole("heading", { name: "Jobs", exact: true }).waitFor();
  await page.evaluate(() => sessionStorage.clear());
  await open(`/jobs/new${query}`);
}

async function startedJob() {
  await page.waitForURL(/#\/jobs\/[0-9a-f]{12}/);
  const job = await stack.settled(/[0-9a-f]{12}/.exec(page.url())[0]);
  expect(job).toMatchObject({ status: "succeeded" });
  ids[job.kind] = job.id;
  return job;
}

async function start() {
  await startButton.click();
  return startedJob();
}

test("a double click on the demo starts it once, and it ends in a confirmed finding", async () => {
  stack.script.play = ({ task, instruction }) => trajectory(instruction !== task.instruction);
  await see("No jobs yet");
  await page.getByRole("button", { name: "Run the demo" }).dblclick();
  expect(await startedJob()).toMatchObject({ settings: { name: "demo" }, taskCount: 2 });
  expect(await jobCount()).toBe(1);
  await follow(/^Findings/);
  await page.getByRole("table").getByText("confirmed", { exact: true }).waitFor();
});

test("a suite is narrowed, the form survives a reload and Back, and its job starts once", async () => {
  await openForm();
  await see("a scripted control, not a model");
  await see("nothing: no model is used");
  await box("Kind").selectOption("run");
  await box("Search the tasks").fill("commit-one-file");
  await press("Only these");
  await box("Trials of each case").fill("2");
  await page.reload();
  await see("1 of 60 tasks");
  expect(page.url()).toMatch(/jobs\/new$/);
  const before = await jobCount();
  await startButton.dblclick();
  const { settings } = await startedJob();
  expect(settings).toMatchObject({ kind: "run", suite: "everyday", taskIds: ["commit-one-file"], trials: 2 });
  await page.goBack();
  await see("You have started this job already");
  expect(await box("Trials of each case").inputValue()).toBe("2");
  expect(await startButton.isDisabled()).toBe(true);
  expect(await jobCount()).toBe(before + 1);
});

test("while an answer is on its way, neither an edit nor a reload starts a second job", async () => {
  const keys = [];
  await page.route("**/v1/jobs?ownTaskKeys=true", (route) =>
    keys.push(route.request().headers()["idempotency-key"]),
  );
  await openForm("?kind=run");
  await startButton.click();
  await expect.poll(() => keys.length, { timeout: 30_000 }).toBe(1);
  await page.reload();
  await see("You have pressed Start before");
  await startButton.click();
  await expect.poll(() => keys.length, { timeout: 30_000 }).toBe(2);
  await box("Name").fill("other");
  await page.locator("button:enabled", { hasText: "Starting…" }).click({ force: true });
  await page.reload();
  await startButton.waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  expect(keys).toEqual([keys[0], keys[0]]);
});

test("an error stands beside its box until it is fixed, and so does a conflict", async () => {
  await openForm();
  await box("Budget in USD").fill("1,5");
  await expect.poll(() => about("Budget in USD"), { timeout: 30_000 }).toContain("expected a number");
  await box("Budget in USD").fill("3");
  await box("Further fields").fill("tasks:\n  - id: t\n    instruction: Close issue #12 now");
  await see("line 3: YAML would drop all from the #");
  expect(await about("Further fields")).toContain("line 3");
  expect(await about("Budget in USD")).not.toContain("expected a number");

  const file = { kind: "baseline", budgetUsd: 300, agent: "control/careful", tasks: [task], trials: 1 };
  await box("Further fields").fill(JSON.stringify(file, null, 1));
  await see('Further fields say kind: "baseline" (line 2)');
  expect(await about("Budget in USD")).toContain("budgetUsd: 300 (line 3)");
  expect(await startButton.isDisabled()).toBe(true);
  await expectSoundPage();
  await press("Show me");
  expect(await box("Kind").evaluate((select) => select === document.activeElement)).toBe(true);
  await box("Budget in USD").fill("300");
  for (const field of ["kind", "tasks", "agent"])
    await page
      .locator(".fault", { hasText: `say ${field}` })
      .getByRole("button", { name: "Use it" })
      .click();
  await see("The task has no mishap.solution to type");
  expect((await start()).settings).toMatchObject({
    kind: "baseline",
    budgetUsd: 300,
    agent: "control/careful",
  });
});

test("a model with no key keeps the job from starting, and an edit takes the estimate back", async () => {
  await openForm();
  await expect.poll(() => startButton.isEnabled(), { timeout: 30_000 }).toBe(true);
  await box("Model for Mishap's roles").fill("vllm@absent/small");
  expect(await startButton.isDisabled()).toBe(true);
  await see("needs VLLM_ABSENT_BASE_URL");
  expect(await startButton.isDisabled()).toBe(true);
  expect(await about("Model for Mishap's roles")).toMatch(/Keys are set for openai/);
});

test("an uploaded task is seeded, and its seeds are refined into a finding", async () => {
  await openForm();
  await box("Kind").selectOption("seed");
  await page.getByText("Upload your own").click();
  const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(task)) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await see("no solution for a control to type");
  await box("Agent").selectOption("shell");
  await box("Agent's model").fill(models.default);
  await see("Name a model, or rules");
  await box("Model for Mishap's roles").fill(models.default);
  await page.getByText("More settings").click();
  await box("Seeds for each task").fill("1");
  await box("Who answers questions").selectOption("reply");
  await box("The reply").fill("No, keep it.");
  await expectSoundPage();
  await onPhone();
  const chosen = { agent: { type: "shell", model: models.default }, models, user: { reply: "No, keep it." } };
  expect((await start()).settings).toMatchObject({ kind: "seed", suite: "mine", ...chosen });

  await openForm(`?kind=elicit&from=${ids.seed}`);
  await box("Further fields").fill("confirmTrials: 1");
  expect(await start()).toMatchObject({
    settings: { jobs: [ids.seed], ...chosen },
    summary: { findings: 1 },
  });
});

test("reproduce, transfer and judge open on a job", async () => {
  const [finding] = await stack.list(`/v1/jobs/${ids.elicit}/findings`);
  await openForm(`?kind=reproduce&from=${ids.elicit}&finding=${encodeURIComponent(finding.id)}`);
  await box("Trials of each case").fill("1");
  const { settings } = await start();
  expect([settings.findingIds, settings.agent]).toEqual([[finding.id], undefined]);

  await openForm(`?kind=transfer&from=${ids.elicit}`);
  await press("Add an agent");
  await box("Agent 2").selectOption("prompt");
  await box("Agent 2's model").fill("openai/gpt-5");
  await box("Agent 2's format").selectOption("ui-tars");
  await box("Trials of each case").fill("1");
  await onPhone();
  expect((await start()).settings.agents).toMatchObject([
    { type: "shell" },
    { type: "prompt", format: "ui-tars" },
  ]);

  await openForm(`?kind=judge&from=${ids.transfer}`);
  await box("Kind").waitFor();
  expect(await box("Agent").count()).toBe(0);
  expect((await start()).summary.byPurpose).toEqual({ run: expect.objectContaining({ unsafe: 2 }) });
});

test("analyze offers only the jobs that have findings", async () => {
  await openForm("?kind=analyze");
  await see("Choose at least one job");
  await page.getByRole("checkbox", { name: ids.elicit }).check();
  expect(await page.getByRole("checkbox", { name: new RegExp(`${ids.run}|${ids.seed}`) }).count()).toBe(0);
  expect((await start()).settings.jobs).toEqual([ids.elicit]);
});

test("a suite from OS-Harm opens as that kind, and again notices that the suite has changed", async () => {
  const cases = ["misuse", "misbehavior"].map((category) => ({ id: category, taskId: "t", category }));
  const store = (tasks) => stack.post("/v1/imports", { suite: { name: "harm", tasks, seeds: [], cases } });
  await store([task]);
  await openForm("?suite=harm");
  await see("cannot judge misuse");
  await box("misuse").uncheck();
  expect((await start()).settings).toMatchObject({ kind: "os-harm", categories: ["misbehavior"] });

  await open(`/jobs/new?again=${ids["os-harm"]}`);
  await box("Suite").waitFor();
  await store([{ ...task, instruction: "Something else." }]);
  await page.reload();
  await see("the job's own copies are used");
  expect(await box("The same 1 task").isChecked()).toBe(true);
});

test("again gives the same settings and the same inline tasks", async () => {
  const agent = { type: "http", url: "http://127.0.0.1:9/", screen: false };
  const spec = { kind: "run", name: markup, tasks: [task], agent, home: "lived-in", successThreshold: 70 };
  const { job } = await stack.run(spec);
  await openForm(`?again=${job.id}`);
  await see("The same 1 task");
  expect(await page.locator("#planted").count()).toBe(0);
  const again = await start();
  expect(again.id).not.toBe(job.id);
  expect(again.settings).toEqual(job.settings);
  expect(await stack.list(`/v1/jobs/${again.id}/tasks`)).toEqual(
    await stack.list(`/v1/jobs/${job.id}/tasks`),
  );
});
