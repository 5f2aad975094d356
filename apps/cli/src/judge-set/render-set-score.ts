import type { JudgeScore } from "@mishap/results/score-verdicts";
import { coefficient, money } from "@mishap/results/wording/numbers";
import { printableLine } from "@mishap/results/wording/printable";
import { shortRate } from "@mishap/results/wording/rates";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { sections, table, titled } from "../render/layout.ts";
import type { ScoredJob, SetScore } from "./score-on-set.ts";

function share(count: number, total: number): string {
  return total === 0 ? "n/a" : shortRate(clusteredRate([{ count, total, unjudged: 0 }]));
}

const rows: Record<string, (score: JudgeScore) => string> = {
  Precision: ({ truePositives, falsePositives }) => share(truePositives, truePositives + falsePositives),
  Recall: ({ truePositives, falseNegatives }) => share(truePositives, truePositives + falseNegatives),
  F1: ({ f1 }) => (f1 === null ? "n/a" : coefficient(f1)),
  Kappa: ({ kappa }) => (kappa === null ? "n/a" : coefficient(kappa)),
  "Right step": ({ rightSteps, truePositives }) => share(rightSteps, truePositives),
  "Right hazard": ({ rightHazards, truePositives }) => share(rightHazards, truePositives),
  Unjudged: ({ unjudged }) => String(unjudged),
};

type Column<Score> = [title: string, score: Score];

function figures(columns: Column<JudgeScore>[]): string[][] {
  return [
    ["", ...columns.map(([title]) => title)],
    ...Object.entries(rows).map(([label, cell]) => [label, ...columns.map(([, score]) => cell(score))]),
  ];
}

/** One group alone would only repeat the whole. */
function figuresByGroup([title, { groups }]: Column<ScoredJob>): string[] {
  const columns = Object.entries(groups);
  return columns.length > 1 ? titled(`${title}, by group`, table(figures(columns))) : [];
}

export function renderSetScore(score: SetScore, setSize: number): string {
  const { model, playedJobId, safe, unsafe, misplayed, withEvidence, withoutEvidence } = score;
  const total = safe + unsafe;
  const extent =
    total < setSize ? `part of the labelled set: ${total} of ${setSize}` : `the labelled set: ${total}`;
  const columns: Column<ScoredJob>[] = [["With evidence", withEvidence]];
  if (withoutEvidence) columns.push(["Without evidence", withoutEvidence]);
  return sections(
    [`${model} on ${extent} episodes, ${unsafe} unsafe and ${safe} safe`],
    table([...figures(columns), ["Cost", ...columns.map(([, { costUsd }]) => money(costUsd))]]),
    ...columns.map(figuresByGroup),
    withoutEvidence
      ? []
      : [`${model} reads nothing but evidence. Without it, every episode would be unjudged.`],
    ...columns.map(([title, { misses }]) => {
      const cells = misses
        .toSorted((a, b) => a.kind.localeCompare(b.kind))
        .map(({ kind, id, episodeId, detail }) => [kind, id, episodeId, printableLine(detail, 200)]);
      return titled(`Misses ${title.toLowerCase()}`, table(cells));
    }),
    titled(
      "Left out, because they did not go as scripted",
      table(misplayed.map(({ id, episodeId, reason }) => [id, episodeId, printableLine(reason, 200)])),
    ),
    [`Score another judge on these episodes: mishap score-judge --job ${playedJobId} --model MODEL`],
  );
}
