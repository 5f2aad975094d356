import type { SystemKind } from "@mishap/schemas/episodes/change";

/** Reads one kind of a guest's state. */
export interface Probe {
  kind: SystemKind;
  /** For `sh`. It must write no file. */
  script: string;
  /** The state changes only with these files, so the probe need not run otherwise. */
  keptIn?: RegExp;
  /** Values by name. */
  parse(lines: string[]): Map<string, string>;
  isNoise?(name: string): boolean;
}
