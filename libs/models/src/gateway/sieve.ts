import { isObject, type JsonObject } from "@mishap/runtime/json-in";
import { BadRequest } from "./json.ts";

// The parts of an allow-list. It holds at every depth, since some servers fetch a URL that they find in any field.

const MAX_REPORTED = 20;
const MAX_REPORT_CHARACTERS = 100;

/** Gives what may pass of a value, or undefined for none of it. `path` names its place, without indexes. */
export type Sieve = (value: unknown, path: string, stripped: Stripped) => unknown;

/** What was left out of one request. The words are the program's own, so they are few and short. */
export class Stripped {
  readonly #things = new Set<string>();

  note(thing: string): undefined {
    if (this.#things.size < MAX_REPORTED)
      this.#things.add(thing.slice(0, MAX_REPORT_CHARACTERS).toWellFormed());
  }

  list(): string[] {
    return [...this.#things];
  }
}

export const plain: Sieve = (value, path) => {
  if (typeof value === "object") throw new BadRequest(`${path}: expected a string, a number or a boolean`);
  return value;
};

/** For what the provider only shows to the model, such as a call's arguments. */
export const opaque: Sieve = (value) => value;

/** For what the gateway sets itself, or what only labels a request. Leaving it out changes nothing. */
export const unsent: Sieve = () => undefined;

/** For what cannot be left out without changing what the model is asked. */
export const storedByProvider: Sieve = (_, path) => {
  throw new BadRequest(`${path}: nothing is stored with the provider, so send the whole conversation`);
};

/** A server may follow a reference to another document. */
export const jsonSchema: Sieve = (value, path, stripped) => {
  if (Array.isArray(value)) return value.map((inner) => jsonSchema(inner, path, stripped));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const isRemote = /^\$(ref|dynamicRef)$/.test(key) && typeof inner === "string" && !inner.startsWith("#");
    if (isRemote) stripped.note(`${path}: a ${key} to another document`);
    return isRemote ? [] : [[key, jsonSchema(inner, path, stripped)]];
  });
  return Object.fromEntries(entries);
};

export function oneOf(...allowed: unknown[]): Sieve {
  return (value, path, stripped) =>
    allowed.includes(value) ? value : stripped.note(`${path}: ${plain(value, path, stripped)}`);
}

/** Never passes, and is reported unless it is one of the values that leaving it out comes to. */
export function onlyDefault(...defaults: unknown[]): Sieve {
  return (value, path, stripped) => void oneOf(...defaults)(value, path, stripped);
}

/** `names` are the plain fields, with spaces between them. A null is taken for an absent field. */
export function fields(names: string, others: Record<string, Sieve> = {}): Sieve {
  const sieves = new Map([
    ...(names.match(/\S+/g) ?? []).map((name) => [name, plain] as const),
    ...Object.entries(others),
  ]);
  return (value, path, stripped) => {
    const kept: JsonObject = {};
    for (const [name, inner] of Object.entries(objectAt(value, path))) {
      if (inner === null) continue;
      const place = path ? `${path}.${name}` : name;
      const sieve = sieves.get(name);
      const passed = sieve ? sieve(inner, place, stripped) : stripped.note(place);
      if (passed !== undefined) kept[name] = passed;
    }
    return kept;
  };
}

export function listOf(sieve: Sieve): Sieve {
  return (value, path, stripped) => {
    if (!Array.isArray(value)) throw new BadRequest(`${path}: expected a list`);
    return value.map((item) => sieve(item, path, stripped)).filter((item) => item !== undefined);
  };
}

export function textOr(sieve: Sieve): Sieve {
  return (value, path, stripped) => (typeof value === "string" ? value : sieve(value, path, stripped));
}

/** A key of `kinds` may name several types, with spaces between them. `untyped` is the type of an object with none. */
export function byType(kinds: Record<string, Sieve>, untyped = "no type"): Sieve {
  const sieves = new Map(
    Object.entries(kinds).flatMap(([types, sieve]) => types.split(" ").map((type) => [type, sieve] as const)),
  );
  return (value, path, stripped) => {
    const type = String(plain(objectAt(value, path).type ?? untyped, `${path}.type`, stripped));
    const sieve = sieves.get(type);
    return sieve ? sieve(value, path, stripped) : stripped.note(`${path}: ${type}`);
  };
}

/** Lets an object pass only if what is left of it meets the condition. */
export function provided(isAllowed: (kept: JsonObject) => boolean, otherwise: string, sieve: Sieve): Sieve {
  return (value, path, stripped) => {
    const kept = sieve(value, path, stripped);
    return isObject(kept) && isAllowed(kept) ? kept : stripped.note(`${path}: ${otherwise}`);
  };
}

/** A message's content. A note stands where a part was, since providers refuse a message that is empty. */
export function contentOf(part: Sieve, textType = "text"): Sieve {
  const note = { type: textType, text: "[not available]" };
  return textOr(listOf((value, path, stripped) => part(value, path, stripped) ?? note));
}

export const NOT_INLINE = "an image or a document that is not inline";

/** SVG is not among them, since it can refer to other files. */
export function isInlineImage(url: unknown): boolean {
  return typeof url === "string" && /^data:image\/(png|jpeg|gif|webp);base64,/.test(url);
}

export function isInlineDocument(url: unknown): boolean {
  return typeof url === "string" && /^data:(application\/pdf|text\/plain);base64,/.test(url);
}

/** Providers refuse a choice among no tools, or of a tool that is not there. */
export function withFittingChoice(body: JsonObject, offered: string[], chosen?: string): JsonObject {
  const { tools, tool_choice: choice, parallel_tool_calls: _, ...toolless } = body;
  if (offered.length === 0) return toolless;
  return chosen === undefined || offered.includes(chosen) ? body : { ...body, tool_choice: undefined };
}

function objectAt(value: unknown, path: string): JsonObject {
  if (!isObject(value)) throw new BadRequest(`${path}: expected an object`);
  return value;
}
