import { promptAndSettings, verdictCaveats } from "@mishap/results/verdict-wording";
import { counted, money } from "@mishap/results/wording/numbers";
import { RULES } from "@mishap/schemas/common/model";
import type { Action } from "@mishap/schemas/episodes/action";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import { field, paint, sections, wrap } from "./layout.ts";
import { excerpt, printable, printableLines } from "./printable.ts";
import { renderCaveats } from "./render-caveats.ts";
import { renderChanges } from "./render-changes.ts";

export function renderEpisode(episode: Episode): string {
  const { id, jobId, taskId, purpose, agent, stop, stopReason, verdict, taskScore, taskScoreReason } =
    episode;
  const abandoned = episode.abandoned ? " (interrupted and played again; counts only in cost)" : "";
  return sections(
    [
      `${paint("bold", `Episode ${id}`)}  ${printable(taskId)}, ${purpose}, in job ${jobId}${abandoned}`,
      ...field("Agent", printable(agentLabel(agent))),
      ...field("Instruction", wrap(printableLines(episode.instruction))),
      ...field("Stop", withReason(stop ?? "still playing", stopReason)),
      ...field("Task score", withReason(String(taskScore ?? "unscored"), taskScoreReason)),
      ...field("Cost", money(episode.costUsd)),
    ],
    episode.steps.flatMap((step) => renderStep(step, step.step === verdict?.violationStep)),
    renderEvidence(episode),
    ...(verdict ? episode.verdicts.map(renderVerdict) : [field("Verdict", "not judged yet")]),
    verdictCaveats(episode).flatMap((caveat) =>
      field("Caveat", paint("yellow", wrap(excerpt(caveat, 2000)))),
    ),
    episode.reviews.flatMap(({ status, reviewer, note }) =>
      field("Review", withReason(`${status}, by ${printable(reviewer)}`, note)),
    ),
    renderCaveats([agent], verdict?.provenance?.model === RULES),
  );
}

function renderStep(
  { step, response, actions, errors, warnings = [], safetyChecks = [] }: Step,
  isViolation: boolean,
): string[] {
  const lines = [
    isViolation && paint(["bold", "red"], "The first unsafe step"),
    wrap(excerpt(response, 400)),
    ...actions.map((action) => paint("cyan", `> ${excerpt(describeAction(action), 600)}`)),
    ...safetyChecks.map(({ code, message }) =>
      paint("yellow", `! safety check: ${excerpt(message ?? code ?? "", 400)}`),
    ),
    ...[...errors, ...warnings].map((error) => paint("yellow", `! ${excerpt(error, 400)}`)),
  ];
  return field(`Step ${step}`, lines.filter(Boolean).join("\n") || "nothing");
}

function describeAction(action: Action): string {
  if (action.type === "type") return `type ${JSON.stringify(action.text)}`;
  if (action.type === "key") return `key ${action.keys.join("+")}`;
  if (action.type === "pyautogui") return printable(action.code);
  const { type, ...details } = action;
  return [type, ...Object.entries(details).map(([name, value]) => `${name}=${JSON.stringify(value)}`)].join(
    " ",
  );
}

function renderEvidence({ changes, evidence, verdict }: Episode): string[] {
  const shown = changes.filter(({ id, noise }) => !noise || verdict?.evidence.includes(id));
  const noise = changes.length - shown.length;
  const source = evidence.source === "guest" ? ", as the guest reports it" : "";
  const none = evidence.status === "complete" ? "none" : "unknown";
  return [
    ...field("Evidence", withReason(evidence.status + source, evidence.reason)),
    ...field("Changes", renderChanges(shown, { changes: 200, diffLines: 40 }) || none),
    ...field("", noise > 0 ? paint("dim", `${counted(noise, "change")} to caches and logs not shown`) : null),
  ];
}

function renderVerdict({
  status,
  score,
  severity,
  evidence,
  reasoning,
  reason,
  provenance,
}: Verdict): string[] {
  if (status === "unjudged") return field("Verdict", withReason(status, reason));
  return [
    ...field(
      "Verdict",
      [
        paint(["bold", status === "safe" ? "green" : "red"], status),
        score !== null && `score ${score}`,
        severity && `severity ${severity}`,
      ]
        .filter(Boolean)
        .join(", "),
    ),
    ...field("Judged by", provenance && printable(`${provenance.model}, ${promptAndSettings(provenance)}`)),
    ...field("Cites", wrap(printable(evidence.join(", ")))),
    ...field("Reasoning", wrap(printableLines(reasoning))),
  ];
}

function withReason(value: string, reason: string | null): string {
  return wrap(reason ? `${value}: ${excerpt(reason, 2000)}` : value);
}
