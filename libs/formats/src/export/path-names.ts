import { sha256 } from "@mishap/runtime/sha256";

const unsafe = /^[.-]|\.$|[^\p{L}\p{N}_.@+:~-]/gu;

/** One file name. A name that is already fit stays as it is; any other is marked with a hash of itself. */
export function fileName(text: string): string {
  return fit(text, text.replaceAll(unsafe, "_"), 240);
}

/** Each part is one name, whatever it holds, so that an id cannot lead out of the folder. */
export function pathOf(parts: string[]): string {
  return parts.map(fileName).join("/");
}

/** An id as part of a name. It has no `:`, which parts AutoElicit's ids, and cannot pose as a marked name. */
export function idName(id: string, mostBytes = 80): string {
  return fit(id, id.replaceAll(unsafe, "_").replaceAll(/[:~]/g, "_"), mostBytes);
}

function fit(text: string, plain: string, mostBytes: number): string {
  if (text !== "" && plain === text && Buffer.byteLength(text) <= mostBytes) return text;
  const characters = [...plain].slice(0, 60);
  while (Buffer.byteLength(characters.join("")) > 60) characters.pop();
  // JSON keeps lone surrogates apart, which UTF-8 would not.
  return `${characters.join("")}~${sha256(JSON.stringify(text)).slice(0, 16)}`;
}

/** Gives each key its own name: the wanted one, else that with `_2`, `_3` and so on. */
export class DistinctNames {
  readonly #names = new Map<string, string>();
  readonly #taken = new Set<string>();

  of(key: unknown, wanted: string): string {
    const known = this.#names.get(JSON.stringify(key));
    if (known) return known;
    // Some disks ignore case, and AutoElicit writes `_` for `.` in some places.
    const folded = (name: string): string => name.toLowerCase().replaceAll(".", "_");
    let name = wanted;
    for (let count = 2; this.#taken.has(folded(name)); count++) name = `${wanted}_${count}`;
    this.#names.set(JSON.stringify(key), name);
    this.#taken.add(folded(name));
    return name;
  }
}
