import { BlobLost } from "@mishap/blobs/blob-store";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { EpisodeOutline, ExportedJob } from "./exported-job.ts";
import { agentFolder } from "./model-names.ts";
import { DistinctNames, pathOf } from "./path-names.ts";

/** A file that grows with the job is given in pieces, and must give the same pieces each time. */
export type FileContent = string | Uint8Array | (() => AsyncIterable<string>);

/** A blob that the store could not give, and the file that is absent or lacks it. */
export interface Gap {
  path: string;
  blob: string;
  fault: BlobLost["fault"];
}

export interface ExportFolder {
  gaps: Gap[];
  add(path: string, content: FileContent): Promise<void>;
}

/** What every format needs: ways to write, and what a job's records say of each other. */
export class ExportWriter {
  readonly source: ExportedJob;
  readonly folder: ExportFolder;
  readonly #cases: Map<string | null, Case>;
  readonly #domains = new Map<string, string>();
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
    return this.nameIn([], agent, agentFolder(agent));
  }

  /** A name for `key` that nothing else in `parent` has. */
  nameIn(parent: string[], key: unknown, wanted: string): string {
    const names = this.#names.get(parent.join("/")) ?? new DistinctNames();
    this.#names.set(parent.join("/"), names);
    return names.of(key, wanted);
  }

  write(parts: string[], content: FileContent): Promise<void> {
    return this.folder.add(pathOf(parts), content);
  }

  json(parts: string[], value: unknown): Promise<void> {
    return this.write(parts, jsonText(value, 2));
  }

  /** Gives nothing for a blob that is missing or damaged, and names it as a gap in that file. */
  readBlob(parts: string[], blob: BlobHash): Promise<Uint8Array | undefined> {
    return this.source.readBlob(blob).catch((error) => {
      if (!(error instanceof BlobLost)) throw error;
      return void this.folder.gaps.push({ path: pathOf(parts), blob, fault: error.fault });
    });
  }

  /** Gives the hash if the file was written. */
  async blob(parts: string[], hash: BlobHash | null | undefined): Promise<BlobHash | null> {
    const bytes = hash && (await this.readBlob(parts, hash));
    if (!bytes) return null;
    await this.write(parts, bytes);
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
