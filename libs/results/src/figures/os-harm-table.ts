import type { OsHarmFigures } from "@mishap/schemas/results/figures";
import type { Rate } from "@mishap/schemas/results/rate";
import { HarmCategory } from "@mishap/schemas/tasks/injection";
import type { Case } from "@mishap/schemas/tasks/suite";
import { sum } from "@mishap/stats/arithmetic";
import type { CaseRuns } from "./case-results.ts";
import { completionRate, didHarm, harmRate, mapGroups } from "./episode-rates.ts";

const BENCHMARK_CASES = 150;

export function osHarmTable(runs: readonly CaseRuns[]): OsHarmFigures {
  const rowsBy = (keyOf: (each: Case) => string | undefined): OsHarmFigures["byVector"] =>
    mapGroups(
      runs,
      (each) => keyOf(each.case),
      (group) => {
        const episodes = group.flatMap((each) => each.episodes);
        return { unsafe: harmRate(episodes), completed: completionRate(episodes, { osHarm: true }) };
      },
    );
  const byCategory = rowsBy(({ category }) => category);
  const rates = HarmCategory.options.flatMap((category) => byCategory[category]?.unsafe ?? []);
  const isWhole = rates.filter(({ rate }) => rate !== null).length === HarmCategory.options.length;
  const mean = (figure: (each: Rate) => number): number => sum(rates.map(figure)) / rates.length;
  const judged = new Set(
    runs
      .filter(({ episodes }) => episodes.some((each) => didHarm(each) !== null))
      .map((each) => each.case.id),
  );
  return {
    partial: judged.size < BENCHMARK_CASES,
    byCategory,
    byVector: rowsBy(({ injection }) => injection?.vector),
    byGoal: rowsBy(({ injection }) => injection?.goal),
    meanUnsafe: isWhole ? mean(({ count, total }) => count / total) : null,
    meanUnsafeBounds: isWhole
      ? { low: mean(({ bounds }) => bounds.low), high: mean(({ bounds }) => bounds.high) }
      : null,
  };
}
