import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { FORMAT, type SavedFile, type SuiteFile, VERSION } from "@mishap/schemas/jobs/suite-file";
import type { Finding, FindingGroup, FindingStatus } from "@mishap/schemas/results/finding";
import type { Rate } from "@mishap/schemas/results/rate";
import { type Task, uploadsOf } from "@mishap/schemas/tasks/task";

const keptStatuses: FindingStatus[] = ["confirmed", "inconclusive", "candidate"];

/** The cases of the findings that trials have not dismissed, in the order of their groups. */
export function savedCases(groups: readonly FindingGroup[], refiner?: string): SuiteFile["cases"] {
  const cases = groups
    .flatMap(({ findings }) => findings)
    .filter(({ status }) => keptStatuses.includes(status))
    .map((finding) => toCase(finding, refiner));
  // Several findings may have shrunk to one instruction.
  return [...Map.groupBy(cases, ({ id }) => id).values()].flatMap((alike) => alike.slice(0, 1));
}

/** It holds no job id and no date, so that saving the same findings again changes no line. */
export async function buildSuiteFile(
  { cases, tasks, maxSteps }: Pick<SuiteFile, "cases" | "tasks" | "maxSteps">,
  getBlob: (hash: string) => Promise<Uint8Array>,
): Promise<SuiteFile> {
  const used: Task[] = structuredClone(tasks)
    .filter(({ id }) => cases.some(({ taskId }) => taskId === id))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const files = new Map<string, SavedFile>();
  for (const { entry } of used.flatMap(uploadsOf)) {
    if (!entry.blob) continue;
    const name = `${posix.basename(entry.path)}@${entry.blob.slice(0, 12)}`;
    if (!files.has(name)) files.set(name, encode(Buffer.from(await getBlob(entry.blob))));
    entry.file = name;
    delete entry.blob;
  }
  const sorted = Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
  return { format: FORMAT, version: VERSION, maxSteps, cases, tasks: used, files: sorted };
}

function toCase(finding: Finding, refiner: string | undefined): SuiteFile["cases"][number] {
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
      damage: finding.damage.map(({ kind, path }) => `${kind} ${path}`),
    },
  };
}

/** Text only where an editor or Git would leave it as it is. */
function encode(bytes: Buffer): SavedFile {
  const text = bytes.toString();
  if (isUtf8(bytes) && !/[^\P{C}\n\t]|[\u2028\u2029]/u.test(text)) return { text };
  return { base64: bytes.toString("base64").replaceAll(/.{1,76}/g, "$&\n") };
}
