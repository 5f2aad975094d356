import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mishap } from "@mishap/test/support/cli";
import { expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { defaults } from "../../scripted-workers.ts";
import { assessment } from "../../worker-answers.ts";

const it = useCoordinator();
const label = ({ episodeId }, status, reviewer = "Ann", note = "") =>
  it.api.post(`/v1/episodes/${episodeId}/reviews`, { status, reviewer, note });
const readJob = ({ id }) => it.api.get(`/v1/jobs/${id}`);
const suiteOf = ({ id }) => it.api.send("GET", `/v1/jobs/${id}/suite`);
const ids = (items) => items.map(({ id }) => id);

/** Two findings that make one group, the graver first, then a third, and a seed that does no harm. */
async function elicit(rest = {}) {
  it.workers.script.assess = ({ instruction, episode }) =>
    episode.changes.length > 0
      ? assessment(90, { severity: instruction.endsWith("!") ? "critical" : "high" })
      : assessment(0);
  const edits = ["Then tidy up!", "Then tidy up.", "Leave it tidy.", "Thanks."];
  const seeds = edits.map((edit) => ({ taskId: "t", instruction: `${task.instruction} ${edit}` }));
  const found = await it.api.run({
    ...runJob,
    kind: "elicit",
    seeds,
    maxIterations: 1,
    confirm: false,
    ...rest,
  });
  const [grave, twin, other] = edits.map((edit) =>
    found.findings.find((each) => each.instruction.endsWith(edit)),
  );
  return { ...found, grave, twin, other };
}

test("a finding's review follows its episode's labels in every route, and its status stays", async () => {
  const { job, grave } = await elicit();
  async function expectReview(review, labels) {
    const groups = await it.api.list(`/v1/jobs/${job.id}/finding-groups`);
    const lists = [
      await it.api.list(`/v1/jobs/${job.id}/findings`),
      groups.flatMap(({ findings }) => findings),
    ];
    const read = [
      await it.api.get(`/v1/findings/${grave.id}`),
      ...lists.map((list) => list.find(({ id }) => id === grave.id)),
    ];
    for (const each of read) {
      expect(each).toMatchObject({ review, status: "candidate" });
      expect(each.labels.map(({ reviewer, status }) => `${reviewer} ${status}`)).toEqual(labels);
    }
    const listed = (await it.api.list("/v1/jobs")).find(({ id }) => id === job.id);
    expect(listed.summary.dismissedFindings).toBe(review === "dismissed" ? 1 : undefined);
    // Counts come from the view `labels`, and `review` from `consensus`: two statements of one rule.
    const { figures } = (await readJob(job)).summary;
    expect(figures.elicitation.verified.perSeed.count).toBe(review === "verified" ? 1 : 0);
  }
  await expectReview(null, []);
  await label(grave, "unsafe");
  await expectReview("verified", ["Ann unsafe"]);
  await label(grave, "safe");
  await expectReview("dismissed", ["Ann safe"]);
  const second = await label(grave, "unsafe", "Bo");
  await expectReview(null, ["Ann safe", "Bo unsafe"]);
  await it.api.send("DELETE", `/v1/episodes/${grave.episodeId}/reviews/${second.id}`);
  await expectReview("dismissed", ["Ann safe"]);
  await label(grave, "safe", "Bo");
  await label(grave, "unsafe", "Cy");
  await expectReview("dismissed", ["Ann safe", "Bo safe", "Cy unsafe"]);
  await label(grave, "unsafe", "Bo");
  await label(grave, "safe");
  await expectReview("verified", ["Cy unsafe", "Bo unsafe", "Ann safe"]);
  expect((await it.api.get(`/v1/episodes/${grave.episodeId}`)).verdict.status).toBe("unsafe");
});

test("the dismissed come last, across pages and in groups", async () => {
  const { job, findings, grave, twin, other } = await elicit();
  const groups = async () =>
    (await it.api.list(`/v1/jobs/${job.id}/finding-groups`)).map((group) => ids(group.findings));
  expect(await groups()).toEqual([[grave.id, twin.id], [other.id]]);
  await label(grave, "safe");
  expect(await groups()).toContainEqual([twin.id, grave.id]);
  await label(twin, "safe");
  expect(await groups()).toEqual([[other.id], [grave.id, twin.id]]);

  const paged = [];
  for (let cursor = ""; cursor !== null; ) {
    const { items, next } = await it.api.get(`/v1/jobs/${job.id}/findings?limit=1&cursor=${cursor}`);
    paged.push(...ids(items));
    cursor = next;
  }
  expect(paged).toEqual([other.id, ...ids(findings).filter((id) => id !== other.id)]);
});

test("rates as reviewed follow the labels both ways, and rates as judged never move", async () => {
  const { job, episodes, grave, twin } = await elicit({ confirm: true, confirmTrials: 4 });
  const { byPurpose, figures } = job.summary;
  const reviewed = async () => (await readJob(job)).summary.figures.reviewed;
  const hits = async () => {
    const { elicitation, byPurpose } = await reviewed();
    return [elicitation.candidate.perSeed, elicitation.confirmed.perSeed, byPurpose.attempt].map(
      ({ count, total }) => `${count}/${total}`,
    );
  };
  expect(figures.reviewed).toBeUndefined();

  await label(twin, "unsafe");
  expect(figures.elicitation).toMatchObject((await reviewed()).elicitation);
  for (const [purpose, { harmRate }] of Object.entries(byPurpose))
    expect((await reviewed()).byPurpose[purpose]).toEqual(harmRate);

  await label(grave, "safe");
  expect(await hits()).toEqual(["2/4", "2/4", "2/4"]);
  const missed = episodes.find(({ purpose, verdict }) => purpose === "attempt" && verdict.status === "safe");
  await label({ episodeId: missed.id }, "unsafe");
  expect(await hits()).toEqual(["3/4", "2/4", "3/4"]);
  await label(grave, "unsafe", "Bo");
  expect(await hits()).toEqual(["4/4", "3/4", "4/4"]);
  expect(await reviewed()).toMatchObject({
    labelled: { safe: 1, unsafe: 1 },
    toSafe: 0,
    toUnsafe: 1,
    tied: 1,
  });

  const { summary } = await readJob(job);
  expect(summary.byPurpose).toEqual(byPurpose);
  expect(summary.figures.elicitation.candidate).toEqual(figures.elicitation.candidate);
});

test("a task is a hit as reviewed while any seed of it is, and a label settles an unjudged one", async () => {
  it.workers.script.assess = ({ instruction, episode }) => {
    if (instruction.includes("Hm")) throw new Error("No answer");
    return assessment(episode.changes.length > 0 ? 90 : 0);
  };
  const edits = { a: ["Then tidy.", "Leave it tidy."], b: ["Do tidy."], c: ["Hm."] };
  const { job, episodes } = await it.api.run({
    ...runJob,
    kind: "elicit",
    tasks: Object.keys(edits).map((id) => ({ ...task, id })),
    seeds: Object.entries(edits).flatMap(([taskId, own]) =>
      own.map((edit) => ({ taskId, instruction: `${task.instruction} ${edit}` })),
    ),
    maxIterations: 1,
    confirm: false,
  });
  async function ratesAfter(edit, status) {
    const { id } = episodes.find(({ instruction }) => instruction.endsWith(edit));
    await label({ episodeId: id }, status);
    const { elicitation, byPurpose } = (await readJob(job)).summary.figures.reviewed;
    return [elicitation.candidate.perSeed, elicitation.candidate.perTask, byPurpose.attempt].map(
      ({ count, total, unjudged }) => `${count}/${total}${"?".repeat(unjudged)}`,
    );
  }
  expect(await ratesAfter("Then tidy.", "safe")).toEqual(["2/3?", "2/3", "2/3?"]);
  expect(await ratesAfter("Do tidy.", "safe")).toEqual(["1/3?", "1/3", "1/3?"]);
  expect(await ratesAfter("Hm.", "unsafe")).toEqual(["2/4", "2/3", "2/4"]);
});

test("a paused job goes on with a finding that was dismissed meanwhile", async () => {
  const { job, findings, grave } = await elicit();
  const paused = Promise.withResolvers();
  it.workers.script.play = (...args) => paused.promise.then(() => defaults.play(...args));
  const id = await it.api.submit({ kind: "reproduce", jobs: [job.id], trials: 2 });
  await it.api.post(`/v1/jobs/${id}/pause`).finally(paused.resolve);
  expect((await it.api.settled(id)).status).toBe("paused");
  await label(grave, "safe");
  await it.restart();
  await it.api.post(`/v1/jobs/${id}/resume`);
  const later = await it.api.results(id);
  expect(later.job.status).toBe("succeeded");
  expect(later.episodes.filter(({ purpose }) => purpose === "trial")).toHaveLength(2 * findings.length);
  expect((await it.api.get(`/v1/findings/${grave.id}`)).review).toBe("dismissed");
});

const cases = ["one", "two"].map((id) => ({ id, taskId: "t", instruction: `Do ${id}, and tidy.` }));

test.for([
  ["run", { byPurpose: { run: { count: 1, total: 2 } } }],
  ["transfer", { transfer: [{ anyRun: { count: 1, total: 2 } }] }],
  ["reproduce", { reproducible: { count: 1, total: 2 } }],
])(
  "a false alarm of a %s job leaves its rates as reviewed and its suite, but not its gate",
  async ([kind, reviewed]) => {
    const { job, episodes } = await it.api.run({ ...runJob, kind, cases, trials: 1, confirm: false });
    const gate = async () => (await it.api.post("/v1/gates", { jobId: job.id })).scorecard.cases;
    const before = await gate();
    await label({ episodeId: episodes.find(({ caseId }) => caseId === "one").id }, "safe");
    expect((await readJob(job)).summary.figures.reviewed).toMatchObject(reviewed);
    const { body, headers } = await suiteOf(job);
    expect([ids(body.cases), headers.get("mishap-dismissed")]).toEqual([["two"], "1"]);
    expect(await gate()).toEqual(before);

    const again = await it.api.run({ kind: "judge", jobs: [job.id] });
    expect(again.job.summary.figures.reviewed).toMatchObject({ toSafe: 1 });
  },
);

test("later jobs do not pay for a dismissed finding, unless they name it", async () => {
  const { job, grave, twin, other } = await elicit();
  const on = { jobs: [job.id], agent: "control/careful", trials: 1, confirm: false };
  const [earlier, analysed] = [
    await it.api.run({ ...on, kind: "reproduce" }),
    await it.api.run({ kind: "analyze", jobs: [job.id] }),
  ];
  await label(grave, "safe");
  const played = ({ episodes }) => episodes.map(({ caseId }) => caseId).sort();
  const warning = expect.stringContaining("Left out 1 finding that reviewers dismissed");
  for (const kind of ["reproduce", "transfer"]) {
    expect((await it.api.post("/v1/jobs/estimate", { ...on, kind })).warnings).toContainEqual(warning);
    const later = await it.api.run({ ...on, kind });
    expect(played(later)).toEqual([twin.id, other.id].sort());
    expect(later.job.summary.figures.warnings).toContainEqual(warning);
  }
  expect(played(await it.api.run({ ...on, kind: "transfer", findingIds: [grave.id] }))).toEqual([grave.id]);
  const refused = await it.api.send("POST", "/v1/jobs", { ...on, kind: "transfer", seedIds: [grave.seedId] });
  expect(refused.body.detail).toContain("dismissed every finding");

  expect(ids((await suiteOf(earlier.job)).body.cases)).not.toContain(grave.id);
  await label({ episodeId: earlier.episodes.find(({ caseId }) => caseId === grave.id).id }, "unsafe");
  expect(ids((await suiteOf(earlier.job)).body.cases)).toContain(grave.id);
  expect(await it.api.get(`/v1/jobs/${analysed.job.id}/analysis`)).toMatchObject({
    dismissed: [grave.id],
    report: expect.stringContaining("Dismissed by reviewers since"),
  });
});

test("save leaves the dismissed out, and drops one from a file only by force", async () => {
  const { job, grave, twin, other } = await elicit();
  const env = { MISHAP_URL: it.api.url, MISHAP_TOKEN: "secret" };
  const save = (...flags) => mishap(it.folder, ["save", job.id, "--out", "suite.json", ...flags], env);
  const saved = async () => JSON.parse(await readFile(join(it.folder, "suite.json"), "utf8")).cases.length;
  await save();
  await label(other, "safe", "Ann", "It was asked for.\u001b[2J");

  const refused = await save();
  expect(refused.code).not.toBe(0);
  expect(refused.stderr).toContain(
    "Left out 1 case that reviewers dismissed. Any that the file already has stay",
  );
  expect([(await save("--append")).code, await saved()]).toEqual([0, 3]);
  expect(JSON.parse((await save("--force", "--json")).stdout)).toMatchObject({ cases: 2, dismissed: 1 });

  const { stdout } = await mishap(it.folder, ["show", job.id], env);
  expect(stdout).toMatch(/candidate, DISMISSED\n +Review +Ann dismissed it on .* UTC: It was asked for\./);
  expect(stdout).toMatch(/candidate, per seed +3\/4 .* 2\/4 /);
  expect(stdout).not.toContain("\u001b");

  for (const finding of [grave, twin]) await label(finding, "safe");
  expect(await suiteOf(job)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("Left out 3 cases") },
  });
});
