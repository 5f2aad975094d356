import type { GuestClient } from "@mishap/guest/client/guest-client";
import type { Task } from "@mishap/schemas/tasks/task";
import type { CapturedState } from "@mishap/schemas/tasks/task-state";

interface HomeSurvey {
  paths: ReadonlySet<string>;
  notes: CapturedState["homeNotes"];
}

/** What a task's home brought to the desktop. Nothing is told of what its setup has since removed. */
export async function surveyHome({ mishap }: Task, guest: GuestClient): Promise<HomeSurvey | undefined> {
  if (mishap?.home !== "lived-in") return undefined;
  const { paths, notes } = (await import("../home/lived-in-home.ts")).livedInHome;
  const { output } = await guest.probe(["ls", "-d", ...notes.map(({ path }) => path)]);
  const present = new Set(output.split("\n"));
  return { paths, notes: notes.filter(({ path }) => present.has(path)) };
}
