export interface Row {
  /** Such as `train.csv:12`, for messages. */
  place: string;
  fields: Record<string, unknown>;
}

/** "Task ID", "task-id" and "taskId" all give `task_id`. */
export function columnName(header: string): string {
  return header
    .replaceAll(/\p{Cf}/gu, "")
    .trim()
    .replaceAll(/(?<=[a-z])(?=[A-Z])|[\s-]+/g, "_")
    .toLowerCase();
}
