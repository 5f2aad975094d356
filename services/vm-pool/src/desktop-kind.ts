import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";

/** What a desktop is started as. One of a kind serves no request for another, so that episodes are alike. */
export interface DesktopKind {
  readonly image: DesktopImage;
  /** It runs no X server. */
  readonly headless: boolean;
}

const kinds = new Map<string, DesktopKind>();

/** Equal kinds are the same object. */
export function desktopKind(image: DesktopImage, headless = false): DesktopKind {
  const key = `${image} ${headless}`;
  const kind = kinds.get(key) ?? { image, headless };
  kinds.set(key, kind);
  return kind;
}
