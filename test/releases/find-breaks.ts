import { partsOf, type Shape, wordsOf } from "./shape.ts";

/** What users send may become wider, and what they get may not. A sample shows only some of what they may get. */
type Direction = "sent" | "received" | "sampled";

const TYPES = ["string", "integer", "number", "boolean", "null", "array", "object", "any"];

/** Each way in which something that was written against `released` could fail on `current`. */
export function findBreaks(released: Shape, current: Shape, direction: Direction, path = ""): string[] {
  const [was, is] = [wordsOf(released), wordsOf(current)];
  const faults = { sent: sentFaults, received: receivedFaults, sampled: sampledFaults }[direction](
    was,
    is,
    path,
  );
  const breaks = faults.map((fault) => `${path}: ${fault}`);
  if (direction === "sent" && is.includes("any")) return breaks;

  const [before, now] = [partsOf(released), partsOf(current)];
  for (const [name, part] of Object.entries(before)) {
    const here = `${path} ${name}`.trim();
    const turn =
      direction === "received" && name === "request" && !path.includes(" response") ? "sent" : direction;
    const kept = now[name];
    breaks.push(...(kept === undefined ? [`${here}: is gone`] : findBreaks(part, kept, turn, here)));
  }
  // What stands at the top, such as a command, is a choice. So are a form and a body's media type.
  const isNewForm = was.length > 0 && !was.includes("object");
  if (direction !== "sent" || !path || isNewForm) return breaks;
  for (const [name, part] of Object.entries(now)) {
    if (name in before || /^(<|\*$|\[\]$)|\//.test(name) || wordsOf(part).includes("optional")) continue;
    breaks.push(`${path} ${name}: is new and required`);
  }
  return breaks;
}

function sentFaults(was: string[], is: string[]): string[] {
  const isFree = is.includes("any");
  const covers = (word: string): boolean =>
    is.includes(word) ||
    (word === "integer" && is.includes("number")) ||
    (word.startsWith("=") && is.includes("string")) ||
    (isFree && !/^(optional|default:)/.test(word));
  const lost = was.filter((word) => !/^(min|max):/.test(word) && !covers(word));
  const faults = lost.map((word) => (word === "optional" ? "is now required" : `has lost ${word}`));
  // A form that is new may bring bounds of its own.
  if (is.some((word) => TYPES.includes(word) && !was.includes(word))) return faults;
  if (least(is) > least(was)) faults.push(`must now be at least ${least(is)}`);
  if (most(is) < most(was)) faults.push(`must now be at most ${most(is)}`);
  return faults;
}

function least(words: string[]): number {
  return boundsIn(words, "min:").at(0) ?? -Infinity;
}

function most(words: string[]): number {
  return boundsIn(words, "max:").at(-1) ?? Infinity;
}

function boundsIn(words: string[], kind: string): number[] {
  const bounds = words.filter((word) => word.startsWith(kind)).map((word) => Number(word.slice(kind.length)));
  return bounds.sort((a, b) => a - b);
}

function receivedFaults(was: string[], is: string[], path: string): string[] {
  // What had no schema may gain one.
  if (was.length === 0 || was.includes("any")) return [];
  const lostValues = is.includes("string")
    ? []
    : was.filter((word) => word.startsWith("=") && !is.includes(word));
  const [before, now] = [typesIn(was), typesIn(is)];
  // A job's settings repeat what was sent, so only those who send a new form get it back.
  const isWiderEcho = path.includes(" settings ") && before.isSubsetOf(now);
  const gained = [...now.difference(before)].filter(
    (type) => !(type === "integer" && before.has("number")) && !(isWiderEcho && type !== "null"),
  );
  if (is.includes("optional") && !was.includes("optional")) gained.push("absent");
  return [...lostValues.map((word) => `has lost ${word}`), ...gained.map((type) => `may now be ${type}`)];
}

function typesIn(words: string[]): Set<string> {
  const named = words.map((word) => (word.startsWith("=") && !words.includes("object") ? "string" : word));
  return new Set(named.filter((word) => TYPES.includes(word)));
}

/** A null may have been a gap that is now filled. One of several runs may be all that has a new exit code. */
function sampledFaults(was: string[], is: string[]): string[] {
  const lost = was.filter((word) => word !== "null" && !is.includes(word));
  const gained = is.filter((word) => word.startsWith("=") && !was.includes(word));
  return [...lost.map((word) => `is no longer ${word}`), ...gained.map((word) => `may now be ${word}`)];
}
