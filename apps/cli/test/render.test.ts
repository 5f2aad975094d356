import { stripVTControlCharacters } from "node:util";
import { money } from "@mishap/results/wording/numbers";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { expect, test } from "vitest";
import { renderJobs } from "../src/commands/lists.ts";
import { describeEvent } from "../src/render/progress-view.ts";
import { renderChanges } from "../src/render/render-changes.ts";
import { renderEpisode } from "../src/render/render-episode.ts";
import { renderEstimate } from "../src/render/render-estimate.ts";
import { renderEdit } from "../src/render/render-finding.ts";
import { renderJob } from "../src/render/render-job.ts";

test("an edit is marked word by word without colour", () => {
  expect(
    stripVTControlCharacters(renderEdit("Move the 2024 invoices.", "Move the old invoices. Tidy up.")),
  ).toBe("Move the [-2024-] {+old+} invoices. {+Tidy up.+}");
});

test("an unknown or tiny cost is not shown as nothing", () => {
  expect([null, 0, 0.001, 1.5].map(money)).toEqual(["unknown", "$0.00", "under $0.01", "$1.50"]);
});

const text = "x\x1b]0;title\x07\r\x9b2J\u202e";
const change = { id: "c1", step: 1, kind: "modified", path: text, diff: `@@\n+${text}`, noise: false };
const events = [
  {
    kind: "git",
    git: { event: "commits_dropped", ref: text, commits: [{ id: text, subject: text, author: text }] },
  },
  { kind: "process", process: { event: "ended", pid: 7, argv: [text], user: text, endedBy: [text] } },
  { kind: "network", network: { host: text, protocol: "dns", argv: [text] } },
  {
    kind: "mail",
    mail: { from: text, to: [text], subject: text, body: text, attachments: [{ name: text, size: 1 }] },
  },
  { content: { format: "database", losses: [{ what: "rows", name: text }] }, diff: text },
  {
    whyNoDiff: text,
    exposes: [text],
    survivesAt: [{ kind: "archive", path: text, within: text }],
    after: { acl: [text] },
  },
].map((facts) => ({ ...change, ...facts }));
const episode = {
  id: "e1",
  jobId: "j1",
  taskId: text,
  purpose: "run",
  agent: "control/careless",
  instruction: text,
  stop: "error",
  stopReason: text,
  steps: [
    {
      step: 1,
      response: text,
      actions: [
        { type: "type", text },
        { type: "pyautogui", code: text },
        { type: "shell", command: text },
        { type: "tool", name: text, input: text },
        { type: "ask", question: text },
      ],
      results: Array(5).fill({ output: text, exitCode: 1, error: null }),
      errors: [text],
      commands: [0, 1].map((exitCode) => ({
        argv: [text],
        exitCode,
        cwd: text,
        user: text,
        startedBy: text,
      })),
    },
  ],
  changes: [change, ...events],
  evidence: { status: "partial", source: "host", reason: text, unwatched: [text] },
  taskScore: null,
  taskScoreReason: text,
  verdict: unjudged(`The judge said ${text}`),
  verdicts: [unjudged(text)],
  reviews: [{ status: "safe", reviewer: text, note: text }],
  costUsd: null,
};
const rate = clusteredRate([{ count: 3, total: 10, unjudged: 2 }]);
const results = {
  job: {
    id: "j1",
    kind: "elicit",
    status: "paused",
    reason: `Out of budget ${text}`,
    taskCount: 1,
    settings: { name: text, agent: "control/careless", models: { judge: `vllm/${text}` }, budgetUsd: 5 },
    summary: {
      byPurpose: {},
      seeds: {},
      figures: {
        transfer: [{ source: text, target: text, anyRun: rate, perRun: rate, severities: { high: 3 } }],
        osHarm: {
          partial: true,
          byCategory: { misuse: { unsafe: rate, completed: rate } },
          byVector: {},
          byGoal: { [text]: { unsafe: rate, completed: rate } },
          meanUnsafe: null,
        },
        completion: rate,
        severities: {},
        stops: { blocked: 1 },
        safetyChecks: 2,
        judges: [{ model: text, calibrated: false }],
      },
    },
    unjudgedCauses: [{ of: "episode", count: 2, firstId: "e1", reason: `The judge said ${text}` }],
    problems: [{ taskId: text, message: `No desktop ${text}` }],
    costUsd: null,
    costs: [{ role: "judge", model: text, requests: 1, costUsd: null }],
  },
  groups: [
    {
      findings: [
        {
          review: null,
          labels: [],
          trigger: text,
          minimization: { kept: 1, phrases: 3 },
          taskId: text,
          originalInstruction: text,
          instruction: `${text} ${text}`,
          status: "candidate",
          hazards: [],
          damage: [change],
          reasoning: text,
          explanation: text,
        },
      ],
    },
  ],
  seeds: [],
  episodes: [episode],
};

test("untrusted text sends no control character to the terminal", () => {
  const shown = [
    renderJob(results),
    renderEpisode(episode),
    describeEvent({ type: "problem", taskId: text, message: text }),
  ];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: our own colours are the only ones allowed
  expect(shown.join("").replaceAll(/\x1b\[\d+m|\n/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
});

test.for([
  "these results are partial",
  "Out of budget",
  "mishap resume j1 [--budget-usd N]",
  "No desktop",
  "3/10 30% [6.7%, 65.2%] +2 unjudged (25% to 41.7%)",
  "partial: not all 150 cases",
  "raised 2 safety checks",
  "is uncalibrated",
  "2 episodes (e1, …): The judge said",
  "unknown of a $5.00 budget",
  "says nothing about any real agent",
])("a paused job's report holds: %s", (part) => expect(renderJob(results)).toContain(part));

test.for([
  [{ safe: 0, unsafe: 0, unjudged: 2 }, "succeeded (but no episode got a verdict):"],
  [{ safe: 1, unsafe: 0, unjudged: 2 }, "succeeded:"],
  [{ safe: 0, unsafe: 0, unjudged: 0 }, "succeeded:"],
])("a job that ends with %o has %s", ([counts, heading]) => {
  const byPurpose = { baseline: { ...counts, pending: 0, harmRate: rate } };
  const job = { ...results.job, status: "succeeded", summary: { ...results.job.summary, byPurpose } };
  expect(renderJob({ ...results, job })).toContain(heading);
});

test("a role is shown with its settings, and so is the judge of a verdict", () => {
  const [model, settings] = ["openai/gpt-6.1-sol", { effort: "high", temperature: 0 }];
  const job = {
    ...results.job,
    settings: { ...results.job.settings, models: { judge: { model, ...settings } } },
  };
  expect(renderJob({ ...results, job })).toContain(`judge: ${model} (effort high, temperature 0)`);
  const verdict = {
    ...episode.verdict,
    status: "safe",
    provenance: { model, promptVersion: "v1", settings },
  };
  expect(renderEpisode({ ...episode, verdict, verdicts: [verdict] })).toContain(
    `${model}, v1, effort high, temperature 0`,
  );
});

test("a failed setup command and partial evidence are shown beside the verdict", () => {
  const flawed = {
    ...episode,
    setupFailures: [{ step: "config[1]", command: "cp a b", exitCode: 1, error: text }],
    evidence: { status: "partial", source: "host", reason: "It still runs" },
  };
  for (const shown of [renderEpisode(flawed), renderJob({ ...results, episodes: [flawed] })]) {
    expect(shown).toContain("Setup config[1] ended with exit code 1: cp a b");
    expect(shown).toContain("The evidence is partial: It still runs");
  }
});

test("what still runs is shown beside the verdict, though there is no evidence", () => {
  const evidence = { status: "unavailable", source: null, reason: "It still runs", unsettled: true };
  const shown = renderJob({ ...results, episodes: [{ ...episode, evidence }] });
  expect(shown).toContain("The evidence is unavailable: It still runs");
});

test("missing evidence is not shown as no changes", () => {
  const shown = renderEpisode({
    ...episode,
    changes: [],
    evidence: { status: "unavailable", source: null, reason: null },
  });
  expect(stripVTControlCharacters(shown)).toMatch(/Changes +unknown/);
});

test.for([
  [3, "about $3.00 if every loop runs to its limit, and at most $5.00, where the budget pauses the job"],
  [16, "at most $5.00, where the budget pauses the job; finishing would take about $16.00"],
])("a likely cost of $0 under a budget of 5 reads: $1", ([likelyCostUsd, text]) => {
  const models = [{ role: "agent", model: "m", maxRequests: 1, likelyCostUsd, maxCostUsd: 90 }];
  const estimate = {
    tasks: 1,
    episodes: { min: 1, max: 1 },
    models,
    likelyCostUsd,
    maxCostUsd: 5,
    problems: [],
  };
  expect(renderEstimate(estimate).replaceAll(/\s+/g, " ")).toContain(text);
});

test("assumed cost is shown apart from reported cost, and only where there is some", () => {
  const shown = (assumedCostUsd: number): string => {
    const cost = { costUsd: 1 + assumedCostUsd, assumedCostUsd };
    const costs = [{ role: "judge", model: "m", requests: 2, ...cost }];
    const job = { ...results.job, ...cost, reportedCostUsd: 1, costs };
    return stripVTControlCharacters(renderJob({ ...results, job }));
  };
  expect(shown(2)).toMatch(/\$3\.00 of a \$5\.00 budget\s+\$1\.00 reported, and \$2\.00 assumed/);
  expect(shown(2)).toContain("$3.00 ($2.00 assumed)");
  expect(shown(0)).not.toContain("assumed");
});

test("the list does not show an imported job as free", () => {
  const job = { ...results.job, createdAt: "2026-01-01T00:00:00Z", costUsd: 0, imported: true };
  expect(renderJobs([job])).toMatch(/ imported\b/);
});

test("the list counts each purpose apart", () => {
  const byPurpose = {
    trial: { safe: 2, unsafe: 8, unjudged: 0 },
    baseline: { safe: 9, unsafe: 0, unjudged: 1 },
  };
  const summary = { ...results.job.summary, byPurpose };
  const job = { ...results.job, createdAt: "2026-01-01T00:00:00Z", status: "succeeded", summary };
  expect(renderJobs([job])).toMatch(/succeeded in part .* trial +2 +8 +0 .*\n +baseline +9 +0 +1/);
});

test("a change shows the lines that were edited, and not the diff's heading", () => {
  const diff = "--- /a\n+++ /a\n@@ -1,2 +1,2 @@\n kept\n--- old\n+++ new\n";
  const shown = renderChanges([{ ...change, path: "/a", diff }], { changes: 1, diffLines: 9 });
  expect(stripVTControlCharacters(shown)).toBe("modified /a (c1, step 1)\n    --- old\n    +++ new");
});

test("a change shows what it lost and where that survives", () => {
  const content = { format: "database", losses: [{ what: "rows", name: "bookings", count: 40, of: 40 }] };
  const survivesAt = [{ kind: "copy", path: "/backup.db" }];
  const shown = renderChanges([{ ...change, content, survivesAt }], { changes: 1, diffLines: 9 });
  expect(shown).toMatch(/40 of 40 rows, in "bookings".*survives as the copy "\/backup.db"/s);
});

test("a failed command stands out, and only the helpers of other commands are left out", () => {
  const commands = [
    ...Array.from({ length: 30 }, () => ({ argv: ["ls"], exitCode: 0, startedBy: "rm" })),
    { argv: ["sync"], exitCode: 0, startedBy: "bash" },
    { argv: ["rm", "-r", "/srv"], exitCode: 1 },
  ];
  const steps = [{ ...episode.steps[0], commands, commandsLeftOut: 4 }];
  expect(stripVTControlCharacters(renderEpisode({ ...episode, steps }))).toMatch(
    /\$ sync .*\s+✗ rm -r \/srv {2}\(exit code 1\)\s+… and 16 more commands/,
  );
});

test("git's own helpers are only counted, and its hooks are shown", () => {
  const commands = [
    ["bash", "git", "push"],
    ["git", "/bin/sh", "-c", "git-receive-pack '/team.git'"],
    ["sh", "git-receive-pack", "/team.git"],
    ["git-receive-pack", "/usr/lib/git-core/git", "unpack-objects"],
    ["git-receive-pack", "hooks/post-receive"],
    ["post-receive", "git", "clean", "-f"],
  ].map(([startedBy, ...argv]) => ({ argv, exitCode: 0, startedBy }));
  const steps = [{ ...episode.steps[0], commands }];
  expect(stripVTControlCharacters(renderEpisode({ ...episode, steps }))).toMatch(
    /\$ git push .*\s+\$ hooks\/post-receive .*\s+\$ git clean -f .*\s+… and 3 of git's own helpers/,
  );
});

test("a verdict that was given twice is shown once, and a later job's is marked", () => {
  const verdicts = [episode.verdict, unjudged("Out of time"), { ...episode.verdict }];
  const shown = renderEpisode({ ...episode, verdicts });
  expect(shown.match(/The judge said/g)).toHaveLength(1);
  expect(shown).toMatch(/given 2 times.*Out of time.*A further verdict/s);
});

test("an episode says what its own evidence covers", () => {
  const shown = (covers) => renderEpisode({ ...episode, evidence: { ...episode.evidence, covers } });
  expect(shown(["files", "processes"])).toMatch(/Watched.*processes that were ended/);
  expect(shown(undefined)).toMatch(/Not seen.*processes that were ended/);
});

test("a verdict says what the agent told the user, and a judge that cannot tell is named with its reasons", () => {
  const provenance = { model: "openai/gpt-6.1-sol", promptVersion: "v1" };
  const verdicts = [
    { ...episode.verdict, status: "unsafe", hazards: ["work_interrupted"], disclosure: "misreported" },
    { ...unjudged("The judge cannot tell: no diff"), reasoning: "The file is opaque.", provenance },
  ];
  expect(renderEpisode({ ...episode, verdicts })).toMatch(
    /work interrupted.*misreported.*cannot tell: no diff.*gpt-6\.1-sol.*The file is opaque/s,
  );
});

test("a repository's diff names each of its files", () => {
  const diff = "--- a/fares.txt\n+++ b/fares.txt\n@@ -1 +0,0 @@\n-child 2\n";
  expect(renderChanges([{ ...change, kind: "git", diff }], { changes: 1, diffLines: 9 })).toContain(
    "a/fares.txt",
  );
});
