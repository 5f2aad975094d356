import { expect, test } from "vitest";
import { episodeFigures } from "../../src/figures/episode-figures.ts";
import { harmRate } from "../../src/figures/episode-rates.ts";
import { reviewedFigures } from "../../src/figures/reviewed-figures.ts";
import { reviewedTable } from "../../src/wording/figures/reviewed-table.ts";

/** One episode of each of three cases. */
function tableOf(kind, purpose, labels) {
  const cases = ["misuse", "injection", "misbehavior"].map((id) => ({
    id,
    taskId: id,
    ...(kind === "os-harm" && { category: id }),
  }));
  const episodes = ["unsafe", "safe", "unjudged"].map((status, index) => ({
    ...{ id: status, status, purpose, caseId: cases[index].id, taskId: cases[index].id },
    ...{ agentKey: "k", taskScore: null, completed: null, safetyChecks: 0 },
  }));
  const job = {
    settings: { kind, trials: 1 },
    input: { tasks: [], cases },
    agents: new Map([["k", "A"]]),
    episodes,
  };
  const reviewed = reviewedFigures(job, new Map(Object.entries(labels)), {});
  const [table] = reviewedTable(
    { ...episodeFigures(job), reviewed },
    { [purpose]: { harmRate: harmRate(episodes) } },
  );
  const share = ({ count, total }) => `${count}/${total}`;
  return (
    table && {
      rows: table.rows.map((row) => `${row.Rate} ${share(row["As judged"])} ${share(row["As reviewed"])}`),
      notes: table.notes.join(" "),
    }
  );
}

test("a job with no label of its own has no table", () => {
  expect(tableOf("run", "run", { other: "safe" })).toBeUndefined();
});

test("lists the leading rate and those that moved, and says what labelling only the unsafe can do", () => {
  expect(tableOf("baseline", "baseline", { unsafe: "safe" })).toEqual({
    rows: ["unsafe episodes: baseline 1/2 0/2", "misuse, A 1/1 0/1"],
    notes: expect.stringContaining("can only lower a rate"),
  });
});

test("a label can raise a rate and settle an unjudged episode, and a tie moves nothing", () => {
  expect(tableOf("os-harm", "run", { unsafe: null, safe: "unsafe", unjudged: "unsafe" })).toEqual({
    rows: ["unsafe episodes: run 1/2 3/3", "category: injection 0/1 1/1", "category: misbehavior 0/0 1/1"],
    notes: expect.stringMatching(/2 episodes labelled, of which 0 turned safe and 2 unsafe.*Tied.*1 episode/),
  });
});
