import { counted } from "@mishap/results/wording/numbers";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import type { FindingStatus } from "@mishap/schemas/results/finding";
import { describeEvent } from "./describe-event.ts";

const clearLine = "\r\x1b[2K";

export interface ProgressStream {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** A line for each event of note and, on a terminal, a tally that stays below them. */
export class ProgressView implements Disposable {
  readonly #stream: ProgressStream;
  readonly #started = Date.now();
  readonly #ticker: NodeJS.Timeout | undefined;
  readonly #playing = new Set<string>();
  readonly #findings = new Map<string, FindingStatus>();
  #steps = 0;
  #judged = 0;

  constructor(stream: ProgressStream) {
    this.#stream = stream;
    if (stream.isTTY && process.env.TERM !== "dumb") this.#ticker = setInterval(() => this.#drawTally(), 250);
  }

  show(event: JobEvent): void {
    if (event.type === "episode_started") this.#playing.add(event.episodeId);
    if (event.type === "episode_ended") this.#playing.delete(event.episodeId);
    if (event.type === "step") this.#steps++;
    if (event.type === "verdict") this.#judged++;
    if (event.type === "finding") {
      // A finding is announced again whenever a part is added to it.
      if (this.#findings.get(event.findingId) === event.status) return;
      this.#findings.set(event.findingId, event.status);
    }
    const line = describeEvent(event);
    if (line) this.log(line);
  }

  log(line: string): void {
    this.#stream.write(`${this.#ticker ? clearLine : ""}${this.#elapsed()}  ${line}\n`);
    if (this.#ticker) this.#drawTally();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#ticker);
    this.#stream.write(`${this.#ticker ? clearLine : ""}\n`);
  }

  #drawTally(): void {
    const tally = [
      `${this.#playing.size} playing`,
      counted(this.#steps, "step"),
      counted(this.#judged, "verdict"),
      counted(this.#findings.size, "finding"),
    ];
    const line = `${this.#elapsed()}  ${tally.join(" · ")}`;
    this.#stream.write(clearLine + line.slice(0, (this.#stream.columns || 80) - 1));
  }

  #elapsed(): string {
    const seconds = Math.floor((Date.now() - this.#started) / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`.padStart(5);
  }
}
