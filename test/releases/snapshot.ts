import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Document, isAlias, isScalar, parse, visit } from "yaml";
import type { Shape } from "./shape.ts";

export type Snapshot = Record<"commands" | "variables" | "chart" | "routes" | "outputs", Shape>;

/** By the name of each release. */
export function readSnapshots(): [string, Snapshot][] {
  return readdirSync(import.meta.dirname)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => [
      name.slice(0, -5),
      parse(readFileSync(join(import.meta.dirname, name), "utf8"), { maxAliasCount: -1 }),
    ]);
}

/** What occurs again, as a job does in many routes, is written once and then named. */
export function serializeSnapshot(snapshot: Snapshot): string {
  const seen = new Map<string, Shape>();
  function share(shape: Shape): Shape {
    if (typeof shape === "string") return shape;
    const text = JSON.stringify(shape);
    const shared =
      seen.get(text) ?? Object.fromEntries(Object.entries(shape).map(([name, part]) => [name, share(part)]));
    seen.set(text, shared);
    return shared;
  }
  const document = new Document(share(snapshot));
  const names = new Map<string, string>();
  visit(document, {
    Pair(_key, { key, value }) {
      if (isAlias(value)) value.source = names.get(value.source) ?? value.source;
      const node = value as { anchor?: string };
      if (!node.anchor || !isScalar(key)) return;
      names.set(
        node.anchor,
        `${
          String(key.value)
            .match(/[a-z]+/gi)
            ?.at(-1) ?? "item"
        }${names.size + 1}`,
      );
      node.anchor = names.get(node.anchor);
    },
  });
  document.commentBefore = " Written by record-interface.ts, and never again. shape.ts says how to read it.";
  return document.toString({ lineWidth: 0 });
}
