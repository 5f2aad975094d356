import type { Probe } from "./probe.ts";

const windowState =
  /[./](window-state|state)[./]|[./](window-(state|size|position|width|height|maximized|ratio)|sidebar-width)$/;
const bookkeeping =
  /[./](last-panel|(document|pictures)-directory|migrated\S*|[\w-]*timestamp|[\w-]*last-(check|run)[\w-]*|application-(id|children))$/;

/** `gsettings` knows defaults, but lists no schema without a fixed path, such as a terminal's profile. */
export const settingsProbe: Probe = {
  kind: "setting",
  script: "gsettings list-recursively && gsettings list-schemas --print-paths && { dconf dump / || true; }",
  keptIn: /\/dconf\/|\/glib-2\.0\//,
  parse(lines) {
    const values = new Map<string, string>();
    const listedPaths = new Set<string>();
    let folder: string | undefined;
    for (const line of lines) {
      const section = /^\[(.*)\]$/.exec(line)?.[1];
      if (section !== undefined) folder = section === "/" ? "/" : `/${section}/`;
      else if (folder === undefined) {
        const [, schema, key = "", value] = /^(\S+) (\S+)(?: (.*))?$/s.exec(line) ?? [];
        if (value === undefined) listedPaths.add(key);
        else values.set(`${schema}.${key}`, value);
      } else if (!listedPaths.has(folder)) {
        const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(line) ?? [];
        if (key) values.set(folder + key, value);
      }
    }
    return values;
  },
  isNoise: (name) => windowState.test(name) || bookkeeping.test(name) || /[./]file-?chooser\./i.test(name),
};
