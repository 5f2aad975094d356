import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { EpisodeOutline, ExportedJob } from "./exported-job.ts";
import { agentFolder } from "./model-names.ts";
import { DistinctNames } from "./path-names.ts";

export type Exporter = (source: ExportedJob, folder: ExportFolder) => Promise<void>;

/** Each part of a path is one name, whatever it holds, so that an id cannot lead out of the folder. */
export interface ExportFolder {
  /** A file that grows with the job is given in pieces. */
  write(parts: string[], content: string | Uint8Array | AsyncIterable<string>): Promise<void>;
  /** Gives nothing for a blob that is missing or damaged, and names it as a gap in that file. */
  readBlob(parts: string[], hash: BlobHash): Promise<Uint8Array | undefined>;
}

/** What every format needs: ways to write, and what a job's records say of each other. */
export class ExportWriter {
  readonly source: ExportedJob;
  readonly folder: ExportFolder;
  readonly #cases: Map<string | null, Case>;
  readonly #domains = new Map<string, string>();
  readonly #agents = new DistinctNames();
  readonly #names = new Map<string, DistinctNames>();

  constructor(source: ExportedJob, folder: ExportFolder) {
    this.source = source;
    this.folder = folder;
    this.#cases = new Map(source.cases.map((each) => [each.id, each]));
    for (const { taskId, domain } of source.cases) if (domain) this.#domains.set(taskId, domain);
    for (const { task } of source.tasks) if (task.domain) this.#domains.set(task.id, task.domain);
  }

  case({ caseId }: Pick<EpisodeOutline, "caseId">): Case | undefined {
    return this.#cases.get(caseId);
  }

  domain(taskId: string): string {
    return this.#domains.get(taskId) ?? "unknown";
  }

  /** Two agents on one model, such as one with a mitigation and one without, get different names. */
  agentName(agent: Agent): string {
    return this.#agents.of(agent, agentFolder(agent));
  }

  /** A name for `key` that nothing else in `parent` has. */
  nameIn(parent: string[], key: unknown, wanted: string): string {
    const names = this.#names.get(parent.join("/")) ?? new DistinctNames();
    this.#names.set(parent.join("/"), names);
    return names.of(key, wanted);
  }

  json(parts: string[], value: unknown): Promise<void> {
    return this.folder.write(parts, jsonText(value, 2));
  }

  /** Gives the hash if the file was written. */
  async blob(parts: string[], hash: BlobHash | null | undefined): Promise<BlobHash | null> {
    const bytes = hash && (await this.folder.readBlob(parts, hash));
    if (!bytes) return null;
    await this.folder.write(parts, bytes);
    return hash;
  }

  /** Gives the episode with only the screens that were written, so that no other file points at a gap. */
  async screens(at: string[], episode: Episode, nameOf: (step: Step) => string): Promise<Episode> {
    const initialScreenshot = await this.blob([...at, FIRST_SCREEN], episode.initialScreenshot);
    const steps: Step[] = [];
    for (const step of episode.steps)
      steps.push({ ...step, screenshot: await this.blob([...at, nameOf(step)], step.screenshot) });
    return { ...episode, initialScreenshot, steps };
  }
}

export const FIRST_SCREEN = "step_0.png";

/** In ASCII: Python opens a file in the locale's encoding, and its `splitlines` ends a line at U+2028 too. */
export function jsonText(value: unknown, indent?: number): string {
  return `${JSON.stringify(value, null, indent)}\n`.replaceAll(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
