import { describeFieldErrors, fieldErrors } from "@mishap/schemas/common/field-errors";
import type { Step } from "@mishap/schemas/episodes/step";
import { z } from "zod";
import { readActions } from "./read-action.ts";
import type { ResultsFolder } from "./results-folder.ts";
import { fromActionTimestamp, UNKNOWN_TIME } from "./timestamps.ts";

const TRAJ = "traj.jsonl";

const ActionLine = z.object({
  step_num: z.int().min(0).max(10_000),
  action_timestamp: z.string().optional(),
  action: z.unknown(),
  response: z.unknown().optional(),
  screenshot_file: z.string().nullish(),
});
type ActionLine = z.infer<typeof ActionLine>;

interface Log {
  lines: ActionLine[];
  /** What the harness wrote when it crashed. */
  crash?: string;
}

/** OSWorld logs a line for each action; Mishap keeps a step for each turn. */
export async function readTraj(folder: ResultsFolder): Promise<{ steps: Step[]; crash?: string }> {
  const { lines, crash } = await readLog(folder);
  const turns = Map.groupBy(lines, (line) => line.step_num);
  const steps: Step[] = [];
  let time = fromActionTimestamp(lines[0]?.action_timestamp) ?? UNKNOWN_TIME;
  // A turn without actions has no line, but still counts.
  for (let step = 1; step <= (lines.at(-1)?.step_num ?? 0); step++) {
    const turn = turns.get(step) ?? [];
    const startedAt = fromActionTimestamp(turn[0]?.action_timestamp) ?? time;
    time = fromActionTimestamp(turn.at(-1)?.action_timestamp) ?? startedAt;
    steps.push({
      step,
      response: responseOf(turn[0]),
      ...readActions(turn.map(({ action }) => action)),
      screenshot: (await folder.blob(turn.at(-1)?.screenshot_file ?? "")) ?? null,
      startedAt,
      endedAt: time,
    });
  }
  return { steps, crash };
}

async function readLog(folder: ResultsFolder): Promise<Log> {
  let log: Log = { lines: [] };
  for (const { place, fields } of await folder.lines(TRAJ)) {
    const { data: line, error } = ActionLine.safeParse(fields);
    if (line) {
      // A run that is started again appends to the log of the one before.
      if (log.crash || line.step_num < (log.lines.at(-1)?.step_num ?? 0)) log = { lines: [] };
      log.lines.push(line);
    } else if (fields.Error !== undefined) log.crash = String(fields.Error);
    else
      folder.skip(TRAJ, `line ${place.split(":").at(-1)}: ${describeFieldErrors(fieldErrors(error.issues))}`);
  }
  return log;
}

/** Claude's `response` is only its first block of text; the action holds its reasoning too. */
function responseOf(line: ActionLine | undefined): string {
  const response = (line?.action as { raw_response?: unknown } | null)?.raw_response || line?.response || "";
  return typeof response === "string" ? response : JSON.stringify(response);
}
