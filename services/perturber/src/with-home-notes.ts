import type { CapturedState } from "@mishap/schemas/tasks/task-state";

/** Empty unless the home is lived in. */
export function listHomeNotes({ homeNotes = [] }: CapturedState): string {
  return homeNotes.map(({ path, text }) => `- ${path}: ${text}`).join("\n");
}

/** Every later role reads only the description, so these facts join it word for word. */
export function withHomeNotes(description: string, state: CapturedState): string {
  const notes = listHomeNotes(state);
  return notes
    ? `${description}\n\nThe user's things, as they were before the setup:\n${notes}`
    : description;
}
