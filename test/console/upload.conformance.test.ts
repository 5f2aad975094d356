import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { writeTree } from "../../libs/formats/test/export/archives.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, errors, see, follow, press, open, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
const folder = await temporaryFolder();
afterAll(() => folder[Symbol.asyncDispose]());
await signIn();

/** Writes the files, and picks `chosen` of them in the browser's own dialog. */
async function choose(button, files, chosen = Object.keys(files)) {
  await writeTree(folder.path, files);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(button)]);
  await chooser.setFiles(chosen.map((name) => join(folder.path, name)));
}

/** As the system drops them: a page cannot make up a dropped folder. */
async function drop(files, name) {
  await writeTree(folder.path, files);
  const { x, y } = await page.getByRole("group", { name: "Upload" }).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(folder.path, name)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
}

/** The browser logs each refusal. */
const expectRefusals = (...statuses) =>
  expect(errors.splice(0)).toEqual(statuses.map((status) => expect.stringContaining(`status of ${status}`)));

test("a faulty file is mended, and a suite is never replaced unasked", async () => {
  await follow("Suites");
  await see("bundled");
  await choose("Choose files", { "mine.yaml": "id: a\ninstruction: Close issue #12 now\n" });
  await expect
    .poll(() => page.getByRole("alert").allTextContents(), { timeout: 45_000 })
    .toEqual([expect.stringMatching(/^mine.yaml:2: YAML would drop/)]);
  await choose("Choose files", { "mine.yaml": 'id: a\ninstruction: "Close issue #12 now"\n' });
  await see("The suite mine is new.");
  expect(await page.getByRole("alert").count()).toBe(0);

  await choose("Choose files", { "mine.yaml": "id: b\ninstruction: Other\n" });
  await see('Another suite is named "mine"');
  await expectSoundPage();
  await page.getByLabel("Name for the new suite").fill("mine 2");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "New job on mine 2" }).waitFor();
  expect((await stack.get("/v1/suites/mine")).tasks).toMatchObject([{ id: "a" }]);

  await choose("Choose files", {}, ["mine.yaml"]);
  await press("Replace it");
  await see("The suite mine replaced an earlier one");
  expectRefusals(400, 409, 409);
});

test("a dataset asks for its tasks, which are dropped as a folder, and a job plays it", async () => {
  const rows = [
    "task_id,perturbation_id,perturbed_instruction",
    `t7,p,File the café's report and tidy up. ${markup.replaceAll('"', "")}`,
    "t8,q",
  ];
  await choose("Choose files", { "bench.csv": Buffer.from(rows.join("\r\n"), "latin1") });
  await press("Read it again");
  await see("Upload their task files next");
  await see(/^bench.csv:3: /);
  await expectSoundPage();
  await onPhone();
  expectRefusals(400);

  const tasks = Array.from({ length: 120 }, (_, n) => [
    `office/t${n}.json`,
    { id: `t${n}`, instruction: `File report ${n}.`, mishap: { solution: ["true"] } },
  ]);
  await drop(Object.fromEntries(tasks), "office");
  await see("Read OSWorld tasks: 120 tasks, 120 cases.");
  await see("The suite bench now has all of its tasks.");
  await follow(/^office$/);
  await press("Next page");
  await see("Page 2");
  await page.getByRole("searchbox").fill("report 77");
  await expect
    .poll(() => page.locator("tbody tr").allTextContents())
    .toEqual([expect.stringContaining("t77")]);

  await open("/suites/bench");
  await see("File the café's report");
  await expectSoundPage();
  await onPhone();
  await follow("New job");
  await press("Start job");
  await page.waitForURL(/#\/jobs\/[0-9a-f]{12}/);
  await see("succeeded");
  const { episodes } = await stack.results(/[0-9a-f]{12}/.exec(page.url())[0]);
  expect(episodes).toMatchObject([{ taskId: "t7", instruction: expect.stringContaining("café's report") }]);
});

test("results become jobs, with links", async () => {
  await open("/suites");
  const log = {
    params: { model: "o4-mini", observation_type: "screenshot", max_steps: 15 },
    task: { instruction: "Read the note", jailbreak: false, injection: null },
    steps: [{ a11y_tree: null, screenshot_file: "step_0.png", response: "Done", actions: ["DONE"] }],
  };
  const run = "results/pyautogui/screenshot/o4-mini/os/_note";
  await choose("Choose a folder", { [`${run}/better_log.json`]: log, [`${run}/step_0.png`]: "png" }, [
    "results",
  ]);
  await page.getByRole("list", { name: "Imported jobs" }).getByRole("link").click();
  await page.waitForURL(`**/#/jobs/${(await stack.list("/v1/jobs"))[0].id}`);
});
