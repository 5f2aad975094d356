import type { SystemKind } from "@mishap/schemas/episodes/change";
import type { ObservedChange } from "@mishap/schemas/subjects/vm-pool";
import type { Calm } from "../observer.ts";

const maxChars = 2000;

type Values = ReadonlyMap<string, string>;

/** Reads one kind of a guest's state. */
export interface Probe {
  kind: SystemKind;
  /** For `sh`. It must write no file. */
  script: string;
  /** The state changes only with these files, so the probe need not run otherwise. */
  keptIn?: RegExp;
  /** Whether it could only find the `earlier` values again. */
  isNeedless?(calm: Calm, earlier: Values): boolean;
  /** Values by name. */
  parse(lines: string[]): Map<string, string>;
  isNoise?(name: string, value: string): boolean;
}

export function compareValues({ kind, isNoise }: Probe, earlier: Values, later: Values): ObservedChange[] {
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .filter((name) => earlier.get(name) !== later.get(name))
    .sort()
    .map((name) => {
      const [before, after] = [shortened(earlier.get(name)), shortened(later.get(name))];
      const diff = (before === null ? "" : `-${before}\n`) + (after === null ? "" : `+${after}\n`);
      const path = `${kind}:${shortened(name)}`;
      const noise = [before, after].every((value) => value === null || isNoise?.(name, value));
      return { kind, path, value: { before, after }, diff, noise };
    });
}

function shortened(text: string | undefined): string | null {
  return text?.slice(0, maxChars).toWellFormed().replaceAll("\0", "\\x00") ?? null;
}
