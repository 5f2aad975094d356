import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { JobArchive } from "./exporter.ts";
import { agentFolder } from "./model-names.ts";
import { DistinctNames } from "./path-names.ts";

/** Looks up what a job's records say of each other. */
export class JobIndex {
  readonly #cases: Map<string | null, Case>;
  readonly #domains = new Map<string, string>();
  readonly #instructions = new Map<string, string>();
  readonly #agents = new DistinctNames();

  constructor({ cases, tasks, seeds }: JobArchive) {
    this.#cases = new Map(cases.map((each) => [each.id, each]));
    const known = [
      ...seeds.map(({ taskId, originalInstruction }) => [taskId, undefined, originalInstruction] as const),
      ...cases.map(
        ({ taskId, domain, originalInstruction }) => [taskId, domain, originalInstruction] as const,
      ),
      ...tasks.map(({ task }) => [task.id, task.domain, task.instruction] as const),
    ];
    for (const [taskId, domain, instruction] of known) {
      if (domain) this.#domains.set(taskId, domain);
      if (instruction) this.#instructions.set(taskId, instruction);
    }
  }

  case({ caseId }: Episode): Case | undefined {
    return this.#cases.get(caseId);
  }

  domain(taskId: string): string {
    return this.#domains.get(taskId) ?? "unknown";
  }

  originalInstruction(taskId: string): string | null {
    return this.#instructions.get(taskId) ?? null;
  }

  /** Two agents on one model, such as one with a mitigation and one without, get different names. */
  agentName(agent: Agent): string {
    return this.#agents.of(agent, agentFolder(agent));
  }
}
