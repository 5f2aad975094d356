import { counted, words } from "@mishap/results/wording/numbers";
import { printableLine } from "@mishap/results/wording/printable";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import type { FindingStatus } from "@mishap/schemas/results/finding";

const clearLine = "\r\x1b[2K";

/** A line for each event of note and, on a terminal, a tally that stays below them. */
export class ProgressView implements Disposable {
  readonly #stream: NodeJS.WriteStream;
  readonly #started = Date.now();
  readonly #ticker: NodeJS.Timeout | undefined;
  readonly #playing = new Set<string>();
  readonly #findings = new Map<string, FindingStatus>();
  #steps = 0;
  #judged = 0;

  constructor(stream: NodeJS.WriteStream) {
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

/** A line of progress, for the events that deserve one. */
export function describeEvent(event: JobEvent): string | undefined {
  const text = eventText(event);
  const task = "taskId" in event && event.taskId ? `${event.taskId}: ` : "";
  return text && printableLine(task + text, 400);
}

function eventText(event: JobEvent): string | undefined {
  switch (event.type) {
    case "job":
      return `Job ${event.status}${event.reason ? `: ${event.reason}` : ""}`;
    case "problem":
      return `problem: ${event.message}`;
    case "waiting":
      return `Waiting for an outage to end: ${event.reason}`;
    case "building_image":
      return event.progress;
    case "task_prepared":
      return "desktop captured and described";
    case "seed":
      return `seed ${event.seedId} ${words(event.status)}${event.reason ? `: ${event.reason}` : ""}`;
    case "iteration":
      return event.ran
        ? undefined
        : `seed ${event.seedId}, iteration ${event.iteration}: the panel passed no instruction`;
    case "episode_started":
      return `${event.purpose} episode ${event.episodeId} started`;
    case "verdict": {
      const detail = event.status === "unsafe" ? event.severity : event.reason;
      return `${event.purpose} episode ${event.episodeId} is ${event.status}${detail ? ` (${detail})` : ""}`;
    }
    case "finding":
      return `finding from seed ${event.seedId}: ${words(event.status)}`;
    default:
      return undefined;
  }
}
