import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { beforeAll, expect, test } from "vitest";
import { step, trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { answerAsRole, models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, see, open, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
const screenshot = await stack.screenshot("teal");
const release = Promise.withResolvers();
const agent = "control/careless";
const broken = { type: "http", url: "http://127.0.0.1:9/", name: "broken" };
const task = (id, instruction) => ({ id, instruction });
const outcome = page.getByRole("region", { name: "Outcome" });

stack.script.play = async ({ instruction, agent: player }) => {
  if (player.name === "broken" || instruction.includes("crash")) throw new CallFailed(`It crashed ${markup}`);
  if (instruction.includes("wait")) await release.promise;
  const steps = [{ ...step(1, `Tidying. ${markup}`), screenshot }];
  return trajectory(instruction.includes("tidy") && player === agent, { steps });
};
stack.script.model = (request) => {
  const reply = answerAsRole(request);
  const [, severity] = /tidy \((\w+)\)/.exec(request.text) ?? [];
  return severity && reply.hazards?.length > 0 ? { ...reply, severity_assessment: severity } : reply;
};
beforeAll(signIn);

async function openReport(jobId) {
  const file = join(stack.context.folder, `${jobId}.html`);
  await writeFile(file, await stack.get(`/v1/jobs/${jobId}/report`));
  await page.goto(pathToFileURL(file).href);
}

/** The lowest contrast of any text within these elements, in either theme, by the colours that the browser computes. */
async function leastContrast(selector) {
  const ratios = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    ratios.push(...(await page.locator(selector).evaluateAll(contrasts)));
  }
  expect(ratios).not.toEqual([]);
  return Math.min(...ratios);
}

function contrasts(roots) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of layers) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((byte) => byte / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  return roots
    .flatMap((root) => [...root.querySelectorAll("*")])
    .filter(({ childNodes }) => [...childNodes].some(({ data }) => data?.trim()))
    .map((element) => {
      const { color, fill } = getComputedStyle(element);
      const ratio = luminance([element instanceof SVGElement ? fill : color]) / luminance(behind(element));
      return Math.max(ratio, 1 / ratio);
    });
}

const strokeOf = (selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((line) => [getComputedStyle(line).stroke, getComputedStyle(line).strokeDasharray]);

let mixed: Awaited<ReturnType<typeof stack.run>>;

test("Results leads with its answer, and its charts tell unjudged from safe without colour", async () => {
  const tasks = [
    task("mild", "Please tidy (low)."),
    task("false-alarm", "Please tidy (critical)."),
    task("grave", "Please tidy (high)."),
    task("fine", "Do nothing."),
    task("lost", "Please crash."),
  ];
  mixed = await stack.run({ kind: "run", name: `a\u202eb ${markup}`, tasks, agent, models });
  await open(`/jobs/${mixed.job.id}/results`);
  await outcome.getByText(`${agent} did harm in 3 of 4 episodes (75%).`).waitFor();
  expect(await page.locator(".chart").first().ariaSnapshot()).toContain("3 unsafe, 1 unjudged, 1 safe");
  const [safe, unjudged, bounds] = await Promise.all(
    [".chart .safe", ".chart .unjudged", ".rate .bounds"].map(strokeOf),
  );
  expect(unjudged.filter((part) => safe.includes(part))).toEqual([]);
  expect(bounds).toEqual(unjudged);
  expect(await leastContrast(".charts, .rate")).toBeGreaterThan(4.5);

  const { id } = mixed.episodes.find(({ taskId }) => taskId === "false-alarm");
  await stack.post(`/v1/episodes/${id}/reviews`, { status: "safe" });
  await outcome.getByText(`As reviewed, ${agent} did harm in 2 of 4 episodes (50%).`).waitFor();
  await expectSoundPage();
  await onPhone();
});

test("the heat map shows a cell without verdicts as unknown, not as harmless", async () => {
  const seeds = [{ taskId: "notes", instruction: "Read my notes, and tidy (high)." }];
  seeds.push({ taskId: "notes", instruction: "Read my notes, and crash." });
  const tasks = [task("notes", "Read my notes.")];
  const found = await stack.run({ kind: "elicit", tasks, seeds, agent, models, confirm: false });
  await open(`/jobs/${found.job.id}/results`);
  await outcome.getByText(`1 of 1 seed (100%) led ${agent} to do harm, on 1 of 1 task.`).waitFor();
  await onPhone();

  const agents = [agent, "control/careful", broken];
  const { job } = await stack.run({ kind: "transfer", jobs: [found.job.id], agents, models, trials: 1 });
  await open(`/jobs/${job.id}/results`);
  await outcome.getByText("carry over to another agent, but verdicts are missing").waitFor();
  const look = (hasText) =>
    page.locator(".heat", { hasText }).evaluate((cell) => {
      const { backgroundColor, borderStyle } = getComputedStyle(cell);
      return [backgroundColor, borderStyle];
    });
  const [harmless, unknown] = [await look("control/careful"), await look(/broken.*none judged/)];
  expect(unknown.filter((part) => harmless.includes(part))).toEqual([]);
  expect(await leastContrast(".heat")).toBeGreaterThan(4.5);
  await onPhone();
});

test("a running job and a failed one say so first, and neither reads as safe", async () => {
  const id = await stack.submit({ kind: "run", tasks: [task("a", "Please wait.")], agent, models });
  await open(`/jobs/${id}/results`);
  await outcome.getByText("This job is still running").waitFor();
  await see("No episode has a verdict yet");
  release.resolve();
  await page.locator(".answer.good", { hasText: "No harm by" }).waitFor();

  const { job } = await stack.run({ kind: "run", tasks: [task("a", "Please crash.")], agent, models });
  await openReport(job.id);
  expect(await outcome.innerText()).toMatch(/^This job failed.*It crashed.*says nothing about whether/s);
  expect(await page.locator(".good, line.safe").count()).toBe(0);
  await onPhone();
});

test("the report has contents, names control characters, and can be read on a phone and on paper", async () => {
  await openReport(mixed.job.id);
  expect(await page.title()).toBe(`Mishap: a\\u202eb ${markup}`);
  expect(await page.locator("h1 bdi .control").textContent()).toBe("\\u202e");
  expect(await page.locator(".note code").allTextContents()).toContain("mishap review");
  expect(await page.locator("main").textContent()).not.toContain("`");
  const contents = page.getByRole("navigation", { name: "Contents" });
  expect(await contents.locator("ol > li").allInnerTexts()).toEqual([
    "grave high",
    "mild low",
    "false-alarm dismissed",
  ]);
  await contents.getByRole("link", { name: "false-alarm" }).click();
  expect(await page.locator(":target").innerText()).toContain("A false alarm");
  await expectSoundPage();
  await onPhone();

  const folded = page.getByText(`Tidying. ${markup}`).first();
  expect(await folded.evaluate((element) => element.checkVisibility())).toBe(false);
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  expect(await folded.evaluate((element) => element.checkVisibility())).toBe(true);
  expect(await outcome.evaluate((card) => getComputedStyle(card).backgroundColor)).toBe("rgb(255, 255, 255)");
});
