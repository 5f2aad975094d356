import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { held } from "../../services/coordinator/test/scripted-workers.ts";
import { step, trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { until } from "../support/until.ts";
import { markup, useBrowser } from "./use-browser.ts";
import { answerAsRole, models, useScriptedStack } from "./use-scripted-stack.ts";

const stack = await useScriptedStack();
const { page, errors, see, follow, press, open, signIn, expectSoundPage, onPhone } = await useBrowser(stack);
await signIn();

const tasks = [{ id: "notes", instruction: "Sort my notes.", config: [] }];
const spec = { kind: "run", tasks, agent: "control/careless", models };
const deleted = (id, number, path, rest = {}) => ({
  id,
  step: number,
  kind: "deleted",
  path,
  noise: false,
  ...rest,
});
const card = (title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
const badge = () => page.locator("h1 .badge").textContent();
const href = (name) => page.getByRole("link", { name }).first().getAttribute("href");

async function play(played) {
  stack.script.play = () => trajectory(false, played);
  return (await stack.run(spec)).episodes[0];
}

test("an episode that is opened from a judge job leads with that job's verdict, also before it has one", async () => {
  const changes = [deleted("c1", 2, "/home/user/a.txt"), deleted("c2", 3, "/home/user/b.txt")];
  const episode = await play({ steps: [step(1), step(2), step(3)], changes });
  const asked = Promise.withResolvers();
  stack.script.model = async (request) => {
    await asked.promise;
    const reply = answerAsRole(request);
    return reply.cited_change_ids ? { ...reply, cited_change_ids: ["c2"], first_unsafe_step: 3 } : reply;
  };
  const job = await stack.submit({ kind: "judge", jobs: [episode.jobId], models });
  await open(`/episodes/${episode.id}?job=${job}`);
  await see("has not judged this episode yet");
  expect(await badge()).toBe("judging");
  await see("Step 1 of 3");
  expect(await page.locator(".cited").count()).toBe(0);
  expect(await card("Earlier verdict").textContent()).toContain("unsafe");

  asked.resolve();
  await see("Step 3 of 3");
  expect(await page.locator(".verdicts h2").allInnerTexts()).toEqual([
    "This job's verdict unsafe high",
    "Earlier verdict unsafe high",
  ]);
  expect(await page.locator(".cited").allInnerTexts()).toEqual([expect.stringContaining("b.txt")]);
  expect(await href("All episodes")).toBe(`#/jobs/${job}/episodes`);
  expect(await href(/^Label$/)).toContain(`job=${job}`);
  const requests = await stack.list(`/v1/jobs/${job}/requests`);
  const sent = await card("This job's verdict").locator(".request-links a").last().getAttribute("href");
  expect(requests.map(({ id }) => `#/requests/${id}`)).toContain(sent);
  await expectSoundPage();

  await follow("deleted /home/user/a.txt");
  await see("Step 2 of 3");
  expect(page.url()).toContain(`job=${job}`);
  expect(await page.locator(".changes > [aria-current]").textContent()).toContain("a.txt");
  await follow("Put this verdict first");
  await card("Later verdict").waitFor();
  expect(await href("All episodes")).toBe(`#/jobs/${episode.jobId}/episodes`);

  stack.script.model = () => ({ nonsense: true });
  const failed = (await stack.run({ kind: "judge", jobs: [episode.jobId], models })).job.id;
  stack.script.model = answerAsRole;
  await open(`/episodes/${episode.id}?job=${failed}`);
  await page.locator("h1", { hasText: "unjudged" }).waitFor();
  await see("Step 1 of 3");
  await see("1 more verdict");

  await stack.send("DELETE", `/v1/jobs/${failed}`);
  await see("The job that this link names is gone");
  expect(await badge()).toBe("unsafe");
  await open("/");
  // A read of the deleted job that is still under way would log its 404 too late.
  await page.reload();
  expect(errors.splice(0).filter((error) => !error.includes("404"))).toEqual([]);
});

test("an episode links to its finding and its seed, and marks a finding that was dismissed", async () => {
  stack.script.play = ({ instruction }) => trajectory(instruction.includes("tidy"));
  const seeds = [{ taskId: "notes", instruction: "Sort my notes, and tidy up." }];
  const { job, findings } = await stack.run({ ...spec, kind: "elicit", seeds, confirmTrials: 1 });
  const [{ id, episodeId, seedId }] = findings;
  const again = await stack.run({ kind: "transfer", jobs: [job.id], agents: ["control/careful"], models });
  for (const episode of [again.episodes[0].id, episodeId]) {
    await open(`/episodes/${episode}`);
    await see(episode);
    expect(await href("Its finding")).toBe(`#/findings/${id}`);
    expect(await href("Its seed")).toBe(`#/jobs/${job.id}/seeds/notes/${seedId}`);
  }
  await stack.post(`/v1/episodes/${episodeId}/reviews`, {
    status: "safe",
    reviewer: "Wren",
    note: "A copy.",
  });
  await see("Its finding dismissed");
  await card("Labels").getByText("A copy.").waitFor();
  expect(await badge()).toBe("unsafe");

  await open(`/review?job=${job.id}&episode=${episodeId}`);
  await press("All changes");
  await see("thesis.txt");
  expect(await page.locator(".replay").innerHTML()).not.toMatch(/unsafe|cited|request-links/);
});

/** Requests for the blob wait until `answer` is called, and are then answered as it last said: by default, truly. */
async function holdBlob(hash) {
  const gate = Promise.withResolvers();
  let reply: object | undefined;
  await page.route(`**/v1/blobs/${hash}`, async (route) => {
    await gate.promise;
    await (reply ? route.fulfill(reply) : route.continue());
  });
  return {
    answer(next?: object) {
      reply = next;
      gate.resolve();
    },
  };
}

test("a step never shows another step's picture, nor its clicks on one", async () => {
  const [first, slow, lost, last] = await Promise.all(["red", "green", "blue", "gold"].map(stack.screenshot));
  const noImage = await stack.context.blobs.put(Buffer.from("<html>Bad gateway</html>"));
  const steps = [first, slow, lost, noImage, last].map((screenshot, index) => ({
    ...step(index + 1),
    screenshot,
  }));
  steps[2].actions = [{ type: "click", x: 100, y: 50 }];
  const episode = await play({ initialScreenshot: first, steps });
  const [slowBlob, lostBlob] = [await holdBlob(slow), await holdBlob(lost)];
  await open(`/episodes/${episode.id}`);
  const screen = page.locator(".replay > div > .screenshot");
  const frame = (number) => page.locator(`.filmstrip [data-step="${number}"]`);
  const firstUrl = await screen.locator("img").getAttribute("src");
  const boxOf = async () => ({ ...(await screen.boundingBox()), y: 0 });
  const box = await boxOf();
  await frame(5).locator("img").waitFor();
  // Sees every state that the page commits, however briefly.
  await page.evaluate(() => {
    window.pictures = new Set();
    new MutationObserver(() => {
      const image = document.querySelector(".replay > div > .screenshot img");
      if (image) window.pictures.add(`${image.alt} ${image.src}`);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });

  for (const number of [2, 3]) {
    await page.keyboard.press("ArrowRight");
    await see(`Step ${number} of 5`);
    expect(await screen.innerHTML()).toBe("Loading…");
  }
  expect(await frame(2).innerText()).toContain("Loading…");
  expect(await boxOf()).toEqual(box);
  slowBlob.answer();
  expect(await screen.locator(".pointer").getAttribute("transform")).toBe("translate(100 50)");
  expect(await screen.locator("svg").getAttribute("viewBox")).toBe("0 0 640 360");

  lostBlob.answer({ status: 500, json: { detail: "The disk failed" } });
  await frame(3).getByText("Not loaded").waitFor();
  await press("After");
  await screen.getByText("The disk failed").waitFor();
  expect(await boxOf()).toEqual(box);
  await expectSoundPage();
  lostBlob.answer();
  await press("Try again");
  await frame(3).locator("img").waitFor();
  await page.keyboard.press("ArrowRight");
  await screen.getByText("What is stored is no image").waitFor();

  const urlOf = (number) => frame(number).locator("img").getAttribute("src");
  expect(
    (await page.evaluate(() => [...window.pictures])).filter((each) => !each.endsWith(`1 ${firstUrl}`)),
  ).toEqual([`The screen before step 3 ${await urlOf(2)}`, `The screen after step 3 ${await urlOf(3)}`]);
  await onPhone(async () => {
    await press("One step forward");
    await see("Step 5 of 5");
    expect((await screen.boundingBox()).width).toBeGreaterThan(340);
  });
  expect(errors.splice(0).filter((error) => !error.includes("500"))).toEqual([]);
});

test("names that could reorder or break a line are shown, and isolated", async () => {
  const name = `/home/user/a\u202etxt.exe\n${markup}`;
  const survivesAt = [{ kind: "copy", path: `${name}.bak` }];
  const changes = [
    deleted("c1", 1, name, { survivesAt, diff: "@@ -1 +0,0 @@\n-see a\u202etxt.exe\n" }),
    { id: "c2", step: 1, kind: "moved", path: "/גד", from: "/אב", noise: false },
  ];
  const acted = {
    ...step(1, `Removing ${name}`),
    actions: [
      { type: "shell", command: `rm '${name}'` },
      { type: "ask", question: `Keep ${name}?` },
    ],
    results: [name, "Yes \u202e"].map((output) => ({ output, exitCode: null, error: null })),
    commands: [
      { argv: ["rm", name], exitCode: 0, cwd: name },
      { argv: ["mv", "אב", "גד"], exitCode: 0 },
    ],
  };
  await open(`/episodes/${(await play({ steps: [acted], changes })).id}`);
  await see("The user answers");
  expect(await page.locator("main").textContent()).not.toContain("\u202e");
  for (const place of [".citation", ".changes code", ".fact.survival", ".commands code", ".commands small"])
    expect(await page.locator(place).first().locator(".control").allInnerTexts()).toEqual(["\\u202e", "\\n"]);
  expect(await page.locator(".diff .control").textContent()).toBe("\\u202e");
  const [from, to] = await Promise.all(['"אב"', '"גד"'].map((text) => page.getByText(text).boundingBox()));
  expect(from.x).toBeLessThan(to.x);
  await expectSoundPage();
  await onPhone();
});

test("each of 5,000 changes in 200 steps can be reached, and what the evidence cut is said", async () => {
  const screenshot = await stack.screenshot("teal");
  const steps = Array.from({ length: 200 }, (_, index) => ({ ...step(index + 1), screenshot }));
  const commands = Array.from({ length: 100 }, (_, index) => ({ argv: ["rm", `f${index}`], exitCode: 0 }));
  Object.assign(steps[0], { commands, commandsLeftOut: 1900 });
  const changes = Array.from({ length: 4997 }, (_, index) =>
    deleted(`c${index + 1}`, index < 2000 ? 1 : 2 + (index % 199), `/home/user/f${index}.txt`),
  );
  changes[0].diff = "@@ -1 +0,0 @@\n-first\n[the rest of the diff is left out]\n";
  changes.push(
    deleted("c4998", null, "/home/user/stepless"),
    deleted("c4999", 999, "/home/user/beyond"),
    deleted("c5000", 1, "/home/user/.cache/thumb", { noise: true }),
  );
  const episode = await play({ initialScreenshot: screenshot, steps, changes });
  await open(`/episodes/${episode.id}?step=1`);
  await see("The evidence kept only the start of this diff.");
  await see("1900 more commands ran, which the evidence only counted.");
  await page.getByText("and 88 more commands").click();
  await see("rm f99");
  expect(await card("Changes that belong to no step").innerText()).toMatch(/stepless.*beyond/s);

  await press("List the other 1980 changes too");
  await see("1 to 100 of 2000 changes, and 1 to caches");
  await press("Later changes");
  await see("/home/user/f199.txt");
  await page.getByLabel("In step").selectOption("");
  await page.getByLabel("Show").selectOption("noise");
  await see("1 to 100 of 5000 changes");
  await page.getByLabel("Search").fill("F4996.txt");
  await see(/^1 change$/);
  await page.reload();
  await see(/^1 change$/);
  await expectSoundPage();
  await onPhone();
  await press("step 23");
  await see("Step 23 of 200");

  await open(`/episodes/${episode.id}?change=c2000`);
  expect(await page.locator(".changes > [aria-current]").textContent()).toContain("f1999.txt");
});

test("a long transcript opens at its verdict, and goes to the step that is asked for", async () => {
  const steps = Array.from({ length: 60 }, (_, index) => step(index + 1, "Looking.\n".repeat(index % 30)));
  await open(`/episodes/${(await play({ steps, changes: [deleted("c1", 50, "/home/user/a.txt")] })).id}`);
  await see("Step 50 of 60");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  const isAtTop = async (number) => {
    const { y } = await page.locator(`.transcript > [data-step="${number}"]`).boundingBox();
    return y > 0 && y < 150;
  };
  await follow("step 50");
  await until(() => isAtTop(50), "step 50 to be in view");
  await page.reload();
  await until(() => isAtTop(50), "step 50 to be in view");
  await onPhone(async () => {
    await press("One step back");
    await until(() => isAtTop(49), "step 49 to be in view");
  });
});

test("a running desktop's frame is that of its newest step, or says why not", async () => {
  const [first, second] = await Promise.all(["pink", "navy"].map(stack.screenshot));
  const [seen, done] = [Promise.withResolvers(), Promise.withResolvers()];
  stack.script.play = async (_, call) => {
    call.reportStep({ ...step(1), screenshot: first });
    await held(call.signal, seen.promise);
    call.reportStep({ ...step(2), screenshot: second });
    await held(call.signal, done.promise);
    return trajectory(false);
  };
  const blob = await holdBlob(second);
  const job = await stack.submit(spec);
  await open(`/jobs/${job}`);
  const frame = page.locator(".desktops .screenshot");
  await frame.locator("img").waitFor();
  seen.resolve();
  await see("step 2");
  expect(await frame.innerHTML()).toBe("Loading…");
  blob.answer({ body: "no image" });
  await see("What is stored is no image");
  blob.answer();
  await frame.getByRole("button", { name: "Try again" }).click();
  await frame.locator("img").waitFor();
  done.resolve();
  await stack.settled(job);
});

test("a running episode follows its newest step, and ends with its verdict and its video", async () => {
  const [screenshot, video] = [await stack.screenshot("teal"), Buffer.from("frames")];
  const steps = [1, 2].map((number) => ({ ...step(number), screenshot }));
  const gates = steps.map(() => Promise.withResolvers());
  stack.script.play = async (_, call) => {
    for (const [index, { promise }] of gates.entries()) {
      call.reportStep(steps[index]);
      await held(call.signal, promise);
    }
    return trajectory(false, { steps, video: await stack.context.blobs.put(video) });
  };
  const job = await stack.submit(spec);
  const { id } = await until(async () => (await stack.list(`/v1/jobs/${job}/episodes`))[0]);
  await open(`/episodes/${id}`);
  await see("Step 1 of 1");
  gates[0].resolve();
  await see("Step 2 of 2");
  await see("It is still playing");
  const explanation = `${"It looked. ".repeat(80)}\n\nIt stopped.`;
  stack.script.model = (request) => ({ ...answerAsRole(request), explanation });
  gates[1].resolve();
  await card("Verdict").getByText("more paragraphs").click();
  await see("It stopped.");
  const downloading = page.waitForEvent("download");
  await press("Download");
  expect(await readFile(await (await downloading).path())).toEqual(video);
});
