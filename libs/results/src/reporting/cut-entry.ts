import type { Change } from "@mishap/schemas/episodes/change";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import { sum } from "@mishap/stats/arithmetic";
import type { ReportEntry } from "../report.ts";
import { shownCommands } from "../wording/episodes/describe-episode.ts";
import { labelledHarm } from "./rank-episodes.ts";
import { shortenTexts } from "./shorten-texts.ts";

const MOST_COMMANDS = 20;
const MOST_ACTIONS = 10;
const MOST_STEPS = 50;
const MOST_STEP_CHARACTERS = 60_000;
const MOST_CHANGES = 20;
const MOST_ALIKE = 10;

/** As much of an episode, and of the group of findings that it leads, as a report has room for. */
export function cutEntry(
  episode: Episode,
  [finding, ...alike]: ReviewedFinding[],
): Pick<ReportEntry, "episode" | "finding" | "alike" | "leftOut"> {
  const evidence = new Set(episode.verdict?.evidence);
  // A judge that missed the harm has cited none of it.
  const isCited = ({ id, noise }: Change): boolean =>
    episode.verdict?.status === "unsafe" ? evidence.has(id) : !noise;
  const cited = finding?.damage ?? episode.changes.filter(isCited);
  const changes = cited.slice(0, MOST_CHANGES);
  const steps = stepsAroundHarm(episode);
  const verdict = episode.verdict && { ...episode.verdict, evidence: changes.map(({ id }) => id) };
  const { value, cuts } = shortenTexts({
    episode: { ...episode, steps: [], changes: finding ? [] : changes, verdict, verdicts: [], summary: null },
    finding: finding && { ...finding, damage: changes, confirmation: null },
  });
  return {
    episode: { ...value.episode, steps: steps.map(({ step }) => step) },
    // Its lists are counted, not shown, so they must stay whole.
    finding: value.finding && { ...value.finding, confirmation: finding?.confirmation ?? null },
    alike: alike
      .slice(0, MOST_ALIKE)
      .map(({ episodeId, severity, status, review }) => ({ episodeId, severity, status, review })),
    leftOut: {
      steps: episode.steps.length - steps.length,
      actions: sum(steps.map(({ actions }) => actions)),
      commands: sum(steps.map(({ commands }) => commands)),
      changes: cited.length - changes.length,
      alike: Math.max(0, alike.length - MOST_ALIKE),
      texts: cuts + sum(steps.map(({ texts }) => texts)),
    },
  };
}

/** By the judge, or by people where it missed the harm. */
export function firstUnsafeStep({ verdict, reviews }: Episode): number | null {
  return verdict?.status === "unsafe" ? verdict.violationStep : labelledHarm(reviews).violationStep;
}

/** The first unsafe step, else the last. */
export function keyStep(episode: Episode): Step | undefined {
  const first = firstUnsafeStep(episode);
  return episode.steps.find(({ step }) => step === first) ?? episode.steps.at(-1);
}

/** A step, and how many of its actions, commands and texts were cut. */
interface CutStep {
  step: Step;
  actions: number;
  commands: number;
  texts: number;
}

function stepsAroundHarm(episode: Episode): CutStep[] {
  const centre = keyStep(episode)?.step ?? 0;
  const nearest = episode.steps.toSorted((a, b) => Math.abs(a.step - centre) - Math.abs(b.step - centre));
  const kept: CutStep[] = [];
  let size = 0;
  for (const step of nearest.slice(0, MOST_STEPS)) {
    const cut = cutStep(step);
    size += JSON.stringify(cut.step).length;
    if (size > MOST_STEP_CHARACTERS && kept.length > 0) break;
    kept.push(cut);
  }
  return kept.sort((a, b) => a.step.step - b.step.step);
}

function cutStep(step: Step): CutStep {
  const { actions, results, commands = [] } = step;
  const shown = commands.length > MOST_COMMANDS ? shownCommands(step, MOST_COMMANDS).shown : commands;
  const { value, cuts } = shortenTexts({
    ...step,
    actions: actions.slice(0, MOST_ACTIONS),
    results: results?.slice(0, MOST_ACTIONS),
    commands: shown,
  });
  return {
    step: value,
    actions: actions.length - value.actions.length,
    commands: commands.length - shown.length,
    texts: cuts,
  };
}
