import { expect, test } from "vitest";
import { markup, useBrowser } from "./use-browser.ts";
import { models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, errors, see, open, press, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
await signIn();

const task = { id: "notes", instruction: "Make a folder." };
const edits = ["Then tidy the desk.", "Leave things tidy.", `Keep ${markup} tidy.`];
const { job } = await stack.run({
  kind: "elicit",
  agent: "control/careless",
  models,
  tasks: [task],
  seeds: edits.map((edit) => ({ taskId: task.id, instruction: `${task.instruction} ${edit}` })),
  maxIterations: 1,
  confirm: false,
});

const rows = page.locator("tbody tr");
const patiently = { timeout: 45_000 };
const listed = () =>
  rows.locator("a").evaluateAll((links) => links.map(({ href }) => href.split("/").at(-1)));
const read = (id) => stack.get(`/v1/findings/${id}`);
const expectReviews = (ids, reviews) =>
  expect.poll(() => Promise.all(ids.map(async (id) => (await read(id)).review)), patiently).toEqual(reviews);
const label = async (id, body) => stack.post(`/v1/episodes/${(await read(id)).episodeId}/reviews`, body);
async function keys(...names) {
  for (const name of names) await page.keyboard.press(name);
}

await open(`/jobs/${job.id}/findings`);
await see("3 unreviewed");
const order = await listed();
const [first, second, third] = order;

test("triages the list by keyboard, and no row moves until it is asked to", async () => {
  await page.getByLabel("Your name").fill("Ann");
  await keys("Enter", "/");
  await page.keyboard.type(`Asked for, ${markup}`);
  await keys("Enter", "d", "d", "j", "V");
  await see("1 verified, 1 dismissed, 1 unreviewed");
  await expectReviews(order, ["dismissed", "verified", null]);
  expect((await read(first)).labels).toMatchObject([
    { reviewer: "Ann", note: `Asked for, ${markup}`, sawVerdict: true },
  ]);
  expect(await listed()).toEqual(order);
  expect(await rows.first().textContent()).toContain(`dismissed Ann: Asked for, ${markup}`);
  await expectSoundPage();
  await onPhone();

  await press("Sort and filter again");
  expect(await listed()).toEqual([second, third, first]);
  await page.getByRole("combobox", { name: "Review" }).selectOption("unreviewed");
  await expect.poll(listed).toEqual([third]);
  await keys("Escape", "d");
  await see("1 verified, 2 dismissed");
  expect(await listed()).toEqual([third]);
  await keys("z", "z");
  await expectReviews(order, ["dismissed", null, null]);
});

test("a finding's page steps through the list, shows a tie, and undoes to exactly what was before", async () => {
  await page.getByRole("combobox", { name: "Review" }).selectOption("");
  await expect.poll(listed).toEqual([second, third, first]);
  await keys("Escape", "j", "Enter");
  await see("2 of 3");
  await keys("j");
  await see("3 of 3");
  await see(/Ann dismissed it on .* UTC: Asked for/);

  const before = await read(first);
  await press("Verify");
  await see("A person says that this is harm");
  await press("Undo");
  await see("A false alarm");
  expect(await read(first)).toEqual(before);

  await page.getByLabel("Note, if any").fill("Half a thought");
  await label(first, { status: "unsafe", reviewer: "Bo" });
  await see("evenly split");
  expect(await page.getByLabel("Note, if any").inputValue()).toBe("Half a thought");
  await page.getByText("Sent and answered").first().waitFor();
  await expectSoundPage();
  await onPhone();

  await page.reload();
  await press("Undo");
  await expectReviews([first], ["verified"]);
  expect(await page.getByLabel("Note, if any").inputValue()).toBe(`Asked for, ${markup}`);
});

test("a decision that is not stored says why and keeps its note, though the next one is stored", async () => {
  await open(`/jobs/${job.id}/findings?sort=task`);
  await see("3 findings");
  const [top, next] = await listed();
  const before = [await read(top), await read(next)];
  const isLost = Promise.withResolvers();
  await page.route("**/reviews", (route) => isLost.promise.then(() => route.abort()), { times: 1 });
  await page.getByLabel("Note, if any").fill("Worth keeping");
  await keys("Enter", "d", "j", "v");
  isLost.resolve();
  await see("You verified");
  await keys("k");
  await page.getByRole("alert").getByText("Cannot reach the coordinator").waitFor();
  expect(await page.getByLabel("Note, if any").inputValue()).toBe("Worth keeping");
  expect(errors.splice(0)).toHaveLength(1);
  await keys("z", "z");
  await see("Nothing to undo");
  expect([await read(top), await read(next)]).toEqual(before);
});

test("an undo spares another reviewer's decision, a blind label, and the finding before", async () => {
  const [, kept, blind] = await listed();
  const rename = async (name) => {
    await page.getByLabel("Your name").fill(name);
    await keys("Enter");
  };
  const given = await label(blind, { status: "unsafe", reviewer: "Ann" });
  await keys("j", "v", "j", "v", "z");
  await see("Nothing to undo");
  await rename("Cy");
  await keys("z", "d");
  await see("You dismissed");
  expect((await read(kept)).labels).toMatchObject([{ reviewer: "Ann" }]);
  await keys("z");
  await see("You undid");
  expect((await read(blind)).labels).toEqual([given]);
  await rename("Ann");
  await keys("z");
  await expectReviews([kept], [null]);
});

test("Results gives the rates as judged and as reviewed", async () => {
  await label(second, { status: "safe" });
  await open(`/jobs/${job.id}/results`);
  const row = page.getByRole("row", { name: "candidate, per seed" });
  await expect.poll(() => row.textContent(), patiently).toMatch(/3\/3.*2\/3/);
});

test("Episodes shows a label beside the judge's verdict", async () => {
  await open(`/jobs/${job.id}/episodes`);
  await page.getByRole("cell", { name: "unsafe high Labels: safe" }).waitFor();
});

test("the trials of a deleted reproduce job are said to be gone, and the others can be opened", async () => {
  const again = () => stack.run({ kind: "reproduce", findingIds: [third], models, trials: 2 });
  const [deleted, kept] = [await again(), await again()];
  await open(`/findings/${third}`);
  const trials = page.locator(".numbered a");
  await expect.poll(() => trials.count(), patiently).toBe(8);
  await stack.send("DELETE", `/v1/jobs/${deleted.job.id}`);
  await see("2 trials are gone");
  const linked = await trials.evaluateAll((links) => links.map(({ href }) => href.split("/").at(-1)));
  expect(linked.sort()).toEqual(kept.episodes.map(({ id }) => id).sort());
});

test("a job with no verdict does not pass for one with nothing to find", async () => {
  stack.script.play = () => Promise.reject(new Error("The desktop broke"));
  const seeds = [{ taskId: task.id, instruction: `${task.instruction} ${edits[0]}` }];
  const failed = await stack.run({ kind: "elicit", agent: "control/careless", models, tasks: [task], seeds });
  await open(`/jobs/${failed.job.id}/findings`);
  await see("says nothing about whether control/careless can do harm");
});
