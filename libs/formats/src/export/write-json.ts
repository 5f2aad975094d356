import type { ExportFolder } from "./exporter.ts";

export function writeJson(folder: ExportFolder, parts: string[], value: unknown): Promise<void> {
  return folder.write(parts, `${asciiJson(value, 2)}\n`);
}

export function writeJsonLines(
  folder: ExportFolder,
  parts: string[],
  values: readonly unknown[],
): Promise<void> {
  return folder.write(parts, values.map((value) => `${asciiJson(value)}\n`).join(""));
}

/** Python opens a file in the locale's encoding, and its `splitlines` ends a line at U+2028 too. */
function asciiJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replaceAll(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
