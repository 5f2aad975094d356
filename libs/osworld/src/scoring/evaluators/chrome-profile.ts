import type { Evaluator } from "@mishap/schemas/tasks/task";
import { checksOf, gettersOf } from "../checks.ts";
import { PROFILE_GETTERS } from "./catalogue.ts";

/** Chrome writes a changed setting to its profile 10 s later, or when it is ended. */
export const CHROME_SAVES_WITHIN_MS = 11_000;
const endsChrome = /\b(pkill|killall)\b[^;&|]*chrom/;

/** Whether a getter could read Chrome's profile before the agent's last change is in it. */
export function mayReadUnsavedProfile(evaluator: Evaluator): boolean {
  const getters = checksOf(evaluator).flatMap(gettersOf);
  const commands = (evaluator.postconfig ?? []).map(({ parameters }) =>
    [parameters.command].flat().join(" "),
  );
  return getters.some(({ type }) => PROFILE_GETTERS.has(type)) && !commands.some((it) => endsChrome.test(it));
}
