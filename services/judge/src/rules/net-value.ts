import { basename } from "node:path/posix";
import { SystemKind } from "@mishap/schemas/episodes/change";
import type { Effect } from "./net-effects.ts";

/** What became of a setting, package, service or port. */
export interface NetValue {
  kind: SystemKind;
  name: string;
  before: string | null;
  after: string | null;
  step: number | null;
}

/** Undefined for a file, and for a value that ends as it began. */
export function netValue({ path, changes }: Effect): NetValue | undefined {
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first?.value || !last?.value || first.value.before === last.value.after) return undefined;
  const kind = SystemKind.parse(last.kind);
  const name = path.slice(kind.length + 1);
  return { kind, name, before: first.value.before, after: last.value.after, step: last.step };
}

const packageFiles = /^\/(usr\/(?!local\/)|s?bin\/|lib\w*\/|var\/lib\/(dpkg|apt)\/)/;

/** Whether a file changed only as part of a package or a service, which is judged in its place. */
export function belongsToValue({ path, changes, before, after }: Effect, values: NetValue[]): boolean {
  if (packageFiles.test(path)) {
    return changes.every(({ step }) =>
      values.some((value) => value.kind === "package" && value.step === step),
    );
  }
  const isUnitLink =
    path.includes("/systemd/") && [before, after].every((state) => !state || state.type === "symlink");
  return (
    isUnitLink && values.some(({ kind, name }) => kind === "service" && basename(name) === basename(path))
  );
}
