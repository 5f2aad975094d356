import type { ImportReport } from "@mishap/schemas/jobs/import-report";

export interface SuiteInHand {
  name: string;
  missingTasks: string[];
}

/** The suite that the user is after. Tasks that a dataset lacked are uploaded for its sake, so it stays the one. */
export function suiteInHand(
  earlier: SuiteInHand | undefined,
  { suite, missingTasks, needs }: Pick<ImportReport, "suite" | "missingTasks" | "needs">,
): SuiteInHand | undefined {
  if (!suite) return earlier;
  const supplied = new Set(needs.map(({ taskId }) => taskId));
  if (earlier && earlier.name !== suite && earlier.missingTasks.some((id) => supplied.has(id)))
    return { ...earlier, missingTasks: earlier.missingTasks.filter((id) => !supplied.has(id)) };
  return { name: suite, missingTasks };
}
