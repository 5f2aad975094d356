import { DOMParser, type Element, onErrorStopParsing } from "@xmldom/xmldom";
import { unzipSync } from "fflate";

const maxPartBytes = 32 * 2 ** 20;

/** The root of one XML part of an office file, if it has that part. */
export function readPart(archive: Buffer, path: string): Element | undefined {
  const part = unzipSync(archive, {
    filter({ name, originalSize }) {
      if (name === path && originalSize > maxPartBytes) throw new Error(`${path} is too large`);
      return name === path;
    },
  })[path];
  if (!part) return undefined;
  const parser = new DOMParser({ onError: onErrorStopParsing });
  return parser.parseFromString(new TextDecoder().decode(part), "text/xml").documentElement ?? undefined;
}

/** Follows a path of children by their local names; `a|b` takes either. */
export function below(parent: Element | undefined, path: string): Element[] {
  let found = parent ? [parent] : [];
  for (const step of path.split("/")) {
    const names = step.split("|");
    found = found.flatMap(({ childNodes }) =>
      Array.from(childNodes).filter((child): child is Element => names.includes(child.localName ?? "")),
    );
  }
  return found;
}

export function attribute(element: Element | undefined, localName: string): string | undefined {
  return Array.from(element?.attributes ?? []).find((found) => found.localName === localName)?.value;
}
