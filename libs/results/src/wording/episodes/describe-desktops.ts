import type { DesktopUse } from "@mishap/schemas/results/figures";
import { isBuiltIn } from "@mishap/schemas/tasks/desktop-offer";
import { counted } from "../numbers.ts";

type Desktop = Pick<DesktopUse, "provider" | "image"> & { episodes?: number };

/** Such as "sandbox, image apps: Mishap's own desktop, not OSWorld's VM". Empty if there is none. */
export function describeDesktops(uses: readonly Desktop[] = []): string {
  const each = uses.map(({ provider, image, episodes }) => {
    const share = uses.length > 1 && episodes !== undefined ? ` (${counted(episodes, "episode")})` : "";
    return provider + (image ? `, image ${image}` : "") + share;
  });
  const own = uses.filter(isBuiltIn).length;
  const origin =
    own === 0 ? "" : `: ${own < uses.length ? "in part " : ""}Mishap's own desktop, not OSWorld's VM`;
  return each.join("; ") + origin;
}

/** An image that is not known may have been any. */
export function haveOtherDesktops(a: readonly Desktop[] = [], b: readonly Desktop[] = []): boolean {
  const isAmong = (one: Desktop, others: readonly Desktop[]): boolean =>
    others.some(
      ({ provider, image }) => provider === one.provider && (image === one.image || !image || !one.image),
    );
  if (a.length === 0 || b.length === 0) return false;
  return !a.every((one) => isAmong(one, b)) || !b.every((one) => isAmong(one, a));
}
