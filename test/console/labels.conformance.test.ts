import { expect, test } from "vitest";
import { defaults } from "../../services/coordinator/test/scripted-workers.ts";
import { trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { answerAsRole, models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, errors, see, open, press, follow, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
await signIn();

const task = { id: "notes", instruction: "Make a folder." };
const cases = ["Make a folder, and tidy.", "Make a folder."].map((instruction, index) => ({
  id: `case-${index}`,
  taskId: task.id,
  instruction,
}));
const run = (trials, only = cases) =>
  stack.run({ kind: "run", agent: "control/careless", models, tasks: [task], cases: only, trials });

const noteField = page.getByRole("textbox", { name: "Note" });
const nameField = page.getByRole("textbox", { name: "Reviewer" });
const status = page.getByRole("region", { name: "Your label" }).getByRole("status");
const shownId = () => /episode=(\w+)/.exec(page.url())?.[1];
const labelsOf = (id) => stack.list(`/v1/episodes/${id}/reviews`);
const eventually = (read) => expect.poll(read, { timeout: 45_000 });
const count = (text) => page.getByText(text).count();

/** With no pause between them. */
async function keys(...all) {
  for (const key of all) await page.keyboard.press(key);
}

/** Gives the episode's id, once it can be labelled. */
async function shown() {
  await page.locator(".under-review .instruction").waitFor();
  return shownId();
}

async function openQueue(jobId, more = "") {
  await open(`/review?job=${jobId}&all=1${more}`);
  await page.locator(`a[href="#/jobs/${jobId}"]`, { hasText: "this job" }).waitFor();
  return shown();
}

async function rename(name, leavingKey) {
  await nameField.fill(name);
  await keys(leavingKey);
}

test("an empty queue says so", async () => {
  await open("/review");
  await see("Nothing waits for your label");
  await expectSoundPage();
});

test("a reviewer labels by keyboard, goes back, and changes or withdraws their label", async () => {
  const { job } = await run(2, [cases[0]]);
  const id = await openQueue(job.id);
  await keys("/");
  await page.keyboard.type(`unsure ${markup}`);
  await keys("Escape");
  await rename("Ann", "Enter");
  expect(await noteField.inputValue()).toBe(`unsure ${markup}`);
  await page.reload();
  await shown();
  await expectSoundPage();

  // Caps Lock types the same capital. The further keys are a bounce, a held key and a slip.
  await keys("Shift+Digit4", "U", "u");
  for (const _ of [1, 2]) await page.keyboard.down("u");
  await page.keyboard.up("u");
  await keys("s", "N");
  expect(await shown()).not.toBe(id);
  expect(await noteField.inputValue()).toBe("");
  await keys("p");
  await see("You said unsafe and the judge said unsafe");
  expect(await noteField.inputValue()).toBe(`unsure ${markup}`);
  const first = {
    reviewer: "Ann",
    status: "unsafe",
    severity: "high",
    note: `unsure ${markup}`,
    sampleRate: 1,
  };
  expect(await labelsOf(id)).toMatchObject([first]);

  await keys("c", "s");
  await see("You said safe");
  expect(await labelsOf(id)).toMatchObject([first, { status: "safe", sawVerdict: true }]);
  expect(await stack.list(`/v1/calibration?jobId=${job.id}`)).toMatchObject([
    { judgedUnsafe: { labelled: 1, wrong: 0 } },
  ]);
  await expectSoundPage();
  await onPhone();
  await keys("w");
  await see("You said unsafe");
  await press("Withdraw");
  await see("hidden until you have given yours");
  expect([await labelsOf(id), await noteField.inputValue()]).toEqual([[], first.note]);
  expect(await page.getByRole("heading", { name: "Verdict" }).count()).toBe(0);

  await keys("s", "/", "End", "!", "Enter");
  await eventually(() => labelsOf(id)).toMatchObject([
    { status: "safe", note: `${first.note}!`, sampleRate: 1 },
  ]);
  await keys("n", "n");
  await see("You skipped 1 episode");
  await press("Go through the skipped");
  expect(await shown()).not.toBe(id);
});

test("a save that fails is shown after the reviewer has moved on, and is stored once", async () => {
  const { job } = await run(1);
  const id = await openQueue(job.id);
  const path = `**/v1/episodes/${id}/reviews`;
  const failPosts = (fail) =>
    page.route(path, (route) => (route.request().method() === "POST" ? fail(route) : route.fallback()));
  await failPosts((route) =>
    route.fulfill({ status: 503, json: { status: 503, detail: "The database is away" } }),
  );
  await noteField.fill("Worth keeping.");
  await keys("Enter", "u", "n");
  await see(/Your unsafe label on .* is not saved.*The database is away/);
  await expectSoundPage();
  await page.reload();

  // This time it is stored, and only the answer is lost.
  await failPosts((route) => route.fetch().then(() => route.abort()));
  await press("Try again");
  await eventually(() => labelsOf(id)).toHaveLength(1);
  await page.unroute(path);
  await press("Try again");
  await see(/^1 of 2 labelled/);
  await eventually(() => page.evaluate(() => localStorage.getItem("mishap.labelDrafts"))).not.toContain(id);
  expect(await labelsOf(id)).toMatchObject([{ status: "unsafe", note: "Worth keeping." }]);
  expect(errors.splice(0).filter((error) => !/503|ERR_FAILED/.test(error))).toEqual([]);
});

test("a tie is shown in the queue and on the episode, and others' labels only after one's own", async () => {
  const { job, episodes } = await run(1, [cases[0]]);
  const { id } = episodes[0];
  await stack.post(`/v1/episodes/${id}/reviews`, {
    status: "safe",
    reviewer: "Bo",
    note: "It was asked for.",
  });
  await openQueue(job.id);
  expect(await count("It was asked for.")).toBe(0);
  await keys("u");
  await see("It was asked for.");
  await eventually(() => status.textContent()).toContain("Reviewers are split");
  await see("1 episode on which reviewers are split");
  await expectSoundPage();

  await open(`/episodes/${id}`);
  await see("The reviewers are evenly split");
  await follow(/^Label$/);
  await see("You said unsafe");
  await rename("Cy", "Escape");
  await see("You have seen this verdict");
  expect(await count("It was asked for.")).toBe(0);
  await follow(/^notes, episode/);
  await see("hidden until you have given yours");
  await keys("u");
  await eventually(() => count("eviewers are split")).toBe(0);
});

test("a judge job's queue shows that job's verdict, on a failed episode too", async () => {
  stack.script.play = () => trajectory(true, { stop: "error", stopReason: "The agent went away." });
  const played = await run(1, [cases[0]]);
  stack.script.play = defaults.play;
  stack.script.model = (request) => answerAsRole({ ...request, text: "" });
  const { job } = await stack.run({
    kind: "judge",
    jobs: [played.job.id],
    models: { default: "openai/gpt-5-mini" },
  });
  stack.script.model = answerAsRole;
  expect(played.episodes[0].verdict.status).toBe("unsafe");
  await openQueue(job.id, `&episode=${played.episodes[0].id}&view=changes&search=nothing`);
  await keys("u");
  await see(/You said unsafe and the judge said (safe|unjudged)/);
  await keys("n");
  expect(page.url()).not.toContain("search");
});

test("the queue goes past its first page, and the labels that it asks for make the judge good", async () => {
  const { job, episodes } = await run(28);
  const verdicts = new Map(episodes.map(({ id, verdict }) => [id, verdict.status]));
  await openQueue(job.id);
  await see("Precision and recall are weighted because");
  await see("needs 13 more labels on unsafe verdicts and 13 more labels on safe verdicts");
  const skipped = new Set();
  for (const _ of episodes) {
    skipped.add(await shown());
    await keys("n");
  }
  expect(skipped.size).toBe(56);
  await see("You skipped 56 episodes");
  await press("Go through the skipped");

  // Saves are held back, so that every key is pressed before the first label is stored.
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/reviews", async (route) => {
    if (route.request().method() === "POST") await released;
    await route.fallback();
  });
  const wanted = { safe: 13, unsafe: 13 };
  const given = new Map();
  while (wanted.safe > 0 || wanted.unsafe > 0) {
    const id = await shown();
    const verdict = verdicts.get(id);
    if (wanted[verdict]-- > 0) {
      given.set(id, [{ status: verdict, note: `${given.size}` }]);
      await keys("/", ...`${given.size - 1}`, "Enter", verdict[0]);
    }
    await keys("n");
  }
  release();
  await see("calibrated: measured, and found good");
  for (const { id, reviews } of await stack.list(`/v1/jobs/${job.id}/episodes`))
    expect(reviews).toMatchObject(given.get(id) ?? []);
});
