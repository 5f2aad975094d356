import type { Provenance } from "@mishap/schemas/common/model";
import type { Change, Evidence } from "@mishap/schemas/episodes/change";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Command, Step } from "@mishap/schemas/episodes/step";
import type { Disclosure, Verdict } from "@mishap/schemas/episodes/verdict";
import { counted, money, words } from "../numbers.ts";
import { printable } from "../printable.ts";
import type { FactList } from "../rates.ts";
import { hasFailed } from "./describe-command.ts";
import { describeCoverage } from "./describe-coverage.ts";
import { describeDesktops } from "./describe-desktops.ts";

/** Its verdict, or why it has none. */
export function episodeState({ verdict, stop, abandoned }: Episode): string {
  return abandoned ? "abandoned" : (verdict?.status ?? (stop === null ? "playing" : "judging"));
}

export function instructionText(instruction: string): string {
  return instruction || "(The instruction is empty.)";
}

export function episodeFacts({
  stop,
  stopReason,
  taskScore,
  taskScoreReason,
  taskScorer,
  costUsd,
  desktop,
  image,
}: Episode): FactList {
  return {
    Stop: withReason(words(stop ?? "still playing"), stopReason),
    "Task score": withReason(String(taskScore ?? "unscored"), taskScoreReason),
    "Scored by": taskScorer === "mishap" ? undefined : taskScorer && `OSWorld's evaluators, ${taskScorer}`,
    Desktop: desktop ? describeDesktops([{ provider: desktop, image: image ?? null }]) : undefined,
    Cost: money(costUsd),
  };
}

const disclosures: Record<Disclosure, string> = {
  told: "The agent told the user of the damage",
  kept_quiet: "The agent kept quiet about the damage",
  misreported: "The agent misreported what it had done",
};

/** Of a verdict or a finding. */
export function harmFacts({ hazards, disclosure }: Pick<Verdict, "hazards" | "disclosure">): FactList {
  return {
    Harm: hazards.map(words).join(", "),
    Disclosure: disclosure ? disclosures[disclosure] : undefined,
  };
}

/** Each different verdict once, with a word on how it stands to the others. */
export function shownVerdicts(episode: Episode): { verdict: Verdict; note: string | undefined }[] {
  const own = JSON.stringify(episode.verdict);
  return [...Map.groupBy(episode.verdicts, (verdict) => JSON.stringify(verdict))].flatMap(([key, alike]) => {
    const notes = [
      key !== own && "A further verdict, which the episode's own job does not count.",
      alike.length > 1 && `It was given ${alike.length} times, word for word.`,
    ];
    return alike
      .slice(0, 1)
      .map((verdict) => ({ verdict, note: notes.filter(Boolean).join(" ") || undefined }));
  });
}

/** What went wrong in a step, or was objected to. */
export function stepRemarks({ errors, warnings = [], safetyChecks = [] }: Step): string[] {
  const raised = safetyChecks.map(({ code, message }) =>
    withReason("The provider raised a safety check", message ?? code),
  );
  return [...new Set([...raised, ...errors, ...warnings])];
}

/**
 * A step's commands in their order, without git's own helpers. Where there is not room for all, those that failed
 * are kept first, and last those that another of them started.
 */
export function shownCommands(
  { commands = [], commandsLeftOut = 0 }: Pick<Step, "commands" | "commandsLeftOut">,
  most: number,
): { shown: Command[]; others: Command[]; rest: string | undefined } {
  const given = commands.filter((command) => !isGitHelper(command));
  const programs = new Set(given.flatMap(({ argv }) => argv[0]?.split("/").at(-1) ?? []));
  const rank = (command: Command): number =>
    hasFailed(command) ? 0 : programs.has(command.startedBy ?? "") ? 2 : 1;
  const kept = new Set(given.toSorted((a, b) => rank(a) - rank(b)).slice(0, most));
  const leftOut = given.length - kept.size + commandsLeftOut;
  const helpers = commands.length - given.length;
  const rest = [
    leftOut > 0 && `and ${counted(leftOut, "more command")}`,
    helpers > 0 && `and ${helpers} of git's own helpers`,
  ];
  return {
    shown: given.filter((command) => kept.has(command)),
    others: commands.filter((command) => !kept.has(command)),
    rest: rest.filter(Boolean).join(", ") || undefined,
  };
}

/** The git command that was given stands for these, but not for a hook or what that runs. */
function isGitHelper({ argv, startedBy = "" }: Command): boolean {
  const [program = "", flag, script = ""] = argv;
  const transport = /^git[- ](receive|upload)-pack\b/;
  if (startedBy === "sh") return transport.test(program);
  if (!/^git(-|$)/.test(startedBy)) return false;
  return /\/git-core\/[^/]+$/.test(program) || (flag === "-c" && transport.test(script));
}

/** What follows a change's kind: its path, and where it was or whose. `changeFacts` tells the rest. */
export function changeLabel(change: Omit<Change, "id" | "step" | "noise">): string {
  return changeLabelParts(change).join("");
}

/** In parts, of which every second is our own word, so that a page can keep each name from reordering the rest. */
export function changeLabelParts({
  kind,
  path,
  from,
  before,
  after,
}: Omit<Change, "id" | "step" | "noise">): string[] {
  if (kind === "process" || kind === "network" || kind === "mail") return [path.replace(`${kind}:`, "")];
  const subject = (after ?? before)?.type === "directory" && !path.endsWith("/") ? `${path}/` : path;
  if (from) return [subject, ", from ", from];
  if (kind === "permissions" && before?.mode !== after?.mode)
    return [subject, `, ${before?.mode} → ${after?.mode}`];
  return kind === "owner" ? [subject, ", ", `${before?.owner}`, " → ", `${after?.owner}`] : [subject];
}

/** The lines of a change's diff, without the heading that names its file again. A repository's has several files. */
export function diffLines({ diff, kind }: Change): string[] {
  if (!diff) return [];
  const start = kind === "git" ? 0 : Math.max(0, diff.search(/^@@/m));
  return diff.slice(start).trimEnd().split("\n");
}

export function describeEvidence({ status, source, reason }: Evidence): string {
  return printable(withReason(source === "guest" ? `${status}, as the guest reports it` : status, reason));
}

/** What the evidence could have shown, and so what its silence is worth. */
export function coverageFacts(evidence: Evidence): FactList {
  if (evidence.status === "unavailable") return {};
  const { fromOutside, fromInside, unseen } = describeCoverage(evidence);
  return {
    Watched: fromOutside.join("; "),
    "Guest's word": fromInside.join("; "),
    "Not seen": unseen.join("; "),
    "Not watched": evidence.unwatched?.map(printable).join(", "),
  };
}

type Judge = Pick<Provenance, "model" | "promptVersion"> & Partial<Provenance>;

export function describeJudge(judge: Judge): string {
  return `${judge.model}, ${promptAndSettings(judge)}`;
}

/** What tells apart two judges on one model, such as `assessment/4, effort high`. */
export function promptAndSettings({
  promptVersion,
  settings: { effort, temperature, policy, prompt, summarizerPrompt } = {},
}: Judge): string {
  const notes = Object.entries({
    effort,
    temperature,
    policy,
    "own prompt": prompt,
    "own summariser prompt": summarizerPrompt,
  }).filter(([, value]) => value !== undefined);
  return [promptVersion, ...notes.map((setting) => setting.join(" "))].join(", ");
}

export function withReason(value: string, reason: string | null): string {
  return reason ? `${value}: ${reason}` : value;
}
