import { sha256 } from "@mishap/runtime/sha256";
import { injectionFiles, type SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { uploadsOf } from "@mishap/schemas/tasks/task";
import { savedBytes } from "./read-suite-file.ts";

export type Material = Pick<SuiteFile, "cases" | "tasks">;

/** The keys of `files` that the tasks and cases use. */
export function namedFiles({ cases, tasks }: Material): Set<string> {
  return new Set([
    ...tasks.flatMap(uploadsOf).map(({ entry }) => String(entry.file)),
    ...cases.flatMap(({ injection }) => injectionFiles(injection)),
  ]);
}

/** A copy of the tasks and cases, in which each name of a file is replaced. */
export function renameFiles(material: Material, rename: (name: string) => string): Material {
  const { cases, tasks } = structuredClone({ cases: material.cases, tasks: material.tasks });
  for (const { entry } of tasks.flatMap(uploadsOf)) entry.file = rename(String(entry.file));
  for (const { document, assets } of cases.flatMap(({ injection }) => injection ?? [])) {
    if (document) document.file = rename(document.file);
    for (const [role, name] of Object.entries(assets)) assets[role] = rename(name);
  }
  return { cases, tasks };
}

export function fileHashes({ files = {} }: SuiteFile): Map<string, string> {
  return new Map(Object.entries(files).map(([name, saved]) => [name, sha256(savedBytes(saved))]));
}

/** `wanted`, with a number if it is taken. From then on the result is taken too. */
export function claimName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  taken.add(name);
  return name;
}
