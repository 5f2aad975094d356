import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { explainChanges, explainedAspects } from "@mishap/guest/evidence/explain-changes";
import type { Baseline, ChangeSet, Observer } from "@mishap/guest/evidence/observer";
import { Census } from "@mishap/guest/evidence/processes/census";
import { SnapshotPair } from "@mishap/guest/evidence/snapshot";
import { Trace } from "@mishap/guest/evidence/trace";
import { z } from "zod";

/** A pod's image may be of a release that does not count ports. */
const Differences = SnapshotPair.extend({ trace: Trace, hasNoPorts: z.boolean().default(false) });

/** A running reader, wherever it is. */
export interface ReaderProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly ended: Promise<unknown>;
  /** What is known of why it ended. */
  readonly errors: string;
}

/** Talks to `infra/desktop/host/layer_reader`, which outlives the guest whose files it reads. */
export class LayerReader implements Observer {
  readonly source = "host";
  readonly #process: ReaderProcess;
  readonly #unwatched: string[];
  readonly #replies: AsyncIterator<string>;

  constructor(process: ReaderProcess, unwatched: string[] = []) {
    this.#unwatched = unwatched;
    this.#process = process;
    this.#replies = createInterface(process.stdout)[Symbol.asyncIterator]();
  }

  async snapshot(): Promise<Baseline> {
    const gaps = await this.#ask("snapshot", z.array(z.string()));
    const census = await this.#ask("census", Census);
    return {
      covers: ["files", "acls", ...explainedAspects, "commands", "processes", "network", "mail"],
      unwatched: this.#unwatched,
      census,
      gaps,
    };
  }

  async changes(): Promise<ChangeSet> {
    const [census, files] = await Promise.all([
      this.#ask("census", Census),
      this.#ask("differences", Differences),
    ]);
    const hasSameSystem =
      this.#unwatched.length === 0 &&
      [...files.before, ...files.after].every(
        ([path, { type }]) => type === "file" && path.startsWith("/home/"),
      );
    const calm = { hasSameSystem, hasNoPorts: files.hasNoPorts };
    return { ...explainChanges(files, files.trace), census, calm };
  }

  diskBytes(): Promise<number> {
    return this.#ask("usage", z.number());
  }

  /** Replies come in the order of the requests, and so do the iterator's results. */
  async #ask<Reply>(request: string, schema: z.ZodType<Reply>): Promise<Reply> {
    this.#process.stdin.write(`${request}\n`);
    const line = await this.#replies.next();
    if (!line.done) return schema.parse(JSON.parse(line.value));
    await this.#process.ended;
    throw new Error(`The reader of the desktop's files stopped: ${this.#process.errors || "it was killed"}`);
  }
}
