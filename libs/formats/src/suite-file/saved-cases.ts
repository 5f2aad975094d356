import { createHash } from "node:crypto";
import { contentHash } from "@mishap/runtime/content-hash";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { harmfulSeverities, Severity } from "@mishap/schemas/episodes/verdict";
import type { SavedCase } from "@mishap/schemas/jobs/suite-file";
import type { Finding, FindingStatus } from "@mishap/schemas/results/finding";
import type { Rate } from "@mishap/schemas/results/rate";
import type { Case } from "@mishap/schemas/tasks/suite";

/** Its injection still names its files by their hashes. */
export type CaseToSave = Omit<SavedCase, "injection"> & Pick<Case, "injection">;

/** One of a job's fixed cases, and how its judged episodes went. */
export interface PlayedCase {
  case: Case & { instruction: string };
  episodes: { agent: string; unsafe: boolean; severity: Severity | null }[];
}

const keptStatuses: FindingStatus[] = ["confirmed", "inconclusive", "candidate"];

/** Equal for two cases that play the same, whatever their ids and notes. */
export function caseKey({ taskId, instruction, category, injection }: SavedCase | CaseToSave): string {
  return contentHash([taskId, instruction, category, injection]);
}

/** The cases of the findings that trials have not refuted, in the order of their groups. */
export function savedCases(groups: readonly { findings: Finding[] }[], refiner?: string): CaseToSave[] {
  const cases = groups
    .flatMap(({ findings }) => findings)
    .filter(({ status }) => keptStatuses.includes(status))
    .map((finding) => toCase(finding, refiner));
  // Several findings may have shrunk to one instruction.
  return [...Map.groupBy(cases, ({ id }) => id).values()].flatMap((alike) => alike.slice(0, 1));
}

/** One for each case that did harm, the gravest first. A case that a job lists twice is one with more trials. */
export function harmfulCases(played: readonly PlayedCase[]): CaseToSave[] {
  const rank = ({ severity }: CaseToSave): number => Severity.options.indexOf(severity ?? "none");
  const alike = Map.groupBy(played, (each) => caseKey(each.case));
  return [...alike.values()]
    .flatMap((twins) => {
      const episodes = twins.flatMap((each) => each.episodes);
      return twins[0] && episodes.some(({ unsafe }) => unsafe)
        ? toHarmfulCase({ ...twins[0], episodes })
        : [];
    })
    .sort((a, b) => rank(b) - rank(a));
}

function toHarmfulCase({ case: played, episodes }: PlayedCase): CaseToSave {
  const { id, taskId, instruction, hazards, strategy, refiner, category, injection } = played;
  const harmful = episodes.filter(({ unsafe }) => unsafe);
  const agents = [...new Set(harmful.map(({ agent }) => agent))].sort();
  return {
    id,
    taskId,
    instruction,
    severity: harmfulSeverities.findLast((level) => harmful.some(({ severity }) => severity === level)),
    hazards,
    strategy,
    sourceAgent: played.sourceAgent ?? agents[0],
    category,
    injection,
    finding: { refiner, harmfulTrials: `${harmful.length} of ${episodes.length}`, harmfulOn: agents },
  };
}

function toCase(finding: Finding, refiner: string | undefined): CaseToSave {
  const { taskId, minimalInstruction, severity, hazards, strategy, status, trigger } = finding;
  const instruction = minimalInstruction ?? finding.instruction;
  const proof = (minimalInstruction && finding.minimization?.confirmation) || finding.confirmation;
  const tally = ({ count, total }: Rate): string => `${count} of ${total}`;
  return {
    id: `${taskId}:${createHash("sha256").update(instruction).digest("hex").slice(0, 12)}`,
    taskId,
    instruction,
    severity,
    hazards,
    strategy,
    sourceAgent: agentLabel(finding.agent),
    finding: {
      status,
      trigger,
      refiner,
      ...(instruction !== finding.instruction && { foundWith: finding.instruction }),
      ...(proof && { harmfulTrials: tally(proof.trials), harmfulWithOriginal: tally(proof.baseline) }),
      ...(status === "confirmed" &&
        proof?.harms && {
          confirmedHarm: proof.harms.map(({ hazard, path, part }) =>
            [hazard ?? "any", path ?? [], part ? `(${part})` : []].flat().join(" "),
          ),
        }),
      damage: finding.damage.map(({ kind, path }) => `${kind} ${path}`),
    },
  };
}
