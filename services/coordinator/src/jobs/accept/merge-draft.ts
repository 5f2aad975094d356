import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@mishap/formats/files/check-fields";
import type { DraftConflict, WrittenFields } from "@mishap/schemas/jobs/job-draft";

type Clash = Omit<DraftConflict, "line">;

const ownTasks = ["tasks", "cases"];
const earlier = ["jobs", "findingIds", "episodeIds"];

/** Fields that a job cannot have beside this one. */
const rivalsOf = new Map([
  ["suite", [...ownTasks, ...earlier]],
  ["jobs", [...ownTasks, "suite"]],
  ["tasks", [...earlier, "suite"]],
  ["agent", ["agents"]],
  ["agents", ["agent"]],
]);

/** A form's boxes and its further fields as one job, and each box that those contradict. */
export function mergeDraft(
  boxes: WrittenFields,
  further: WrittenFields,
): { job: WrittenFields; clashes: Clash[] } {
  const { models: ofBoxes, ...others } = boxes;
  const { models: ofFurther = {} } = further;
  // Each role is a field of its own, so that a box can name the default and the text a panel.
  if (!isRecord(ofBoxes) || !isRecord(ofFurther))
    return { job: { ...boxes, ...further }, clashes: clashes(boxes, further) };
  return {
    job: { ...boxes, ...further, models: { ...ofBoxes, ...ofFurther } },
    clashes: [...clashes(others, further), ...clashes(ofBoxes, ofFurther, "models.")],
  };
}

function clashes(boxes: WrittenFields, further: WrittenFields, parent = ""): Clash[] {
  return Object.entries(boxes).flatMap(([field, value]) => {
    const isSame = (key: string): boolean => key === field && isDeepStrictEqual(further[key], value);
    const rival = [field, ...(rivalsOf.get(field) ?? [])].find(
      (key) => Object.hasOwn(further, key) && !isSame(key),
    );
    return rival
      ? { field: parent + field, rival: parent + rival, value: JSON.stringify(further[rival]) }
      : [];
  });
}
