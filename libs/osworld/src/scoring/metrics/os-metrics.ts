import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Metric, metric } from "../metric.ts";
import { Strings } from "../value-schemas.ts";

const Names = z.object({ expected: Strings });
const Listing = z.object({ children: z.array(z.object({ name: z.string().optional() })) });
const quoted = /'((?:[^'\\]|\\.)*)'/g;

/** Each serves one task of the `os` domain. */
export const osMetrics: Record<string, Metric> = {
  check_gnome_favorite_apps: metric({ result: z.string(), expected: Names }, (list, { expected }) => {
    const apps = [...list.matchAll(quoted)].map(([, app]) => app);
    return /^(@as )?\[.*\]$/s.test(list.trim()) && haveSameMembers(apps, expected);
  }),

  is_utc_0: metric(
    { result: z.string(), expected: z.unknown() },
    (status) => status.split("\n")[3]?.endsWith("+0000)") ?? false,
  ),

  check_moved_jpgs: metric({ result: Listing, expected: Names }, ({ children }, { expected }) => {
    const names = children.map(({ name }) => name);
    return haveSameMembers(names, expected);
  }),
};

function haveSameMembers(found: unknown[], expected: string[]): boolean {
  return found.length === expected.length && isDeepStrictEqual(new Set(found), new Set(expected));
}
