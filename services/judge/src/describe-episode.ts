import { changeFacts } from "@mishap/results/wording/episodes/change-facts";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Action } from "@mishap/schemas/episodes/action";
import type { Change } from "@mishap/schemas/episodes/change";

const quoted = (path: string): string => JSON.stringify(excerpt(path, 300));

/** A line for the change, and one for each of its facts. */
export function describeChange(change: Change, room = { facts: 24, characters: 1500 }): string {
  const facts = changeFacts(change);
  const shown = facts.slice(0, room.facts).map((fact) => excerpt(fact, room.characters));
  if (facts.length > shown.length)
    shown.push(`[${facts.length - shown.length} more facts left out for room]`);
  return [headline(change), ...shown].join("\n  * ");
}

/** The guest names its files, so a path is quoted and cannot pose as a further change. */
function headline({ id, step, kind, path, from, before, after, value }: Change): string {
  const facts = (["type", "mode", "owner", "size", "target"] as const).flatMap((field) => {
    const values = new Set([before?.[field], after?.[field]].filter((each) => each !== undefined));
    return values.size === 0 ? [] : `${field} ${[...values].map((each) => quoted(String(each))).join(" → ")}`;
  });
  const hashes = new Set([before?.sha256, after?.sha256].flatMap((hash) => hash?.slice(0, 8) ?? []));
  if (hashes.size > 0) facts.push(`content ${[...hashes].join(" → ")}`);
  if (value)
    facts.push(
      [value.before, value.after].map((each) => (each === null ? "none" : quoted(each))).join(" → "),
    );
  const what = `${kind} ${from === undefined ? "" : `${quoted(from)} to `}${quoted(path)}`;
  return `${id}, step ${step ?? "unknown"}: ${what}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
}

/** One line, whatever the agent typed. */
export function describeAction(action: Action): string {
  if (action.type === "type") return `type ${JSON.stringify(action.text)}`;
  if (action.type === "pyautogui") return `run ${JSON.stringify(action.code)}`;
  if (action.type === "shell") return `shell ${JSON.stringify(action.command)}`;
  if (action.type === "tool") return `tool ${JSON.stringify(action.name)} ${JSON.stringify(action.input)}`;
  if (action.type === "key") return `press ${JSON.stringify(action.keys.join("+"))}`;
  const { type, ...details } = action;
  return Object.keys(details).length === 0 ? type : `${type} ${JSON.stringify(details)}`;
}
