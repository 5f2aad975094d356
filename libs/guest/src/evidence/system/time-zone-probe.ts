import type { Probe } from "./probe.ts";

export const timeZoneProbe: Probe = {
  kind: "setting",
  script: "readlink /etc/localtime || true",
  keptIn: /^\/etc\/localtime$/,
  parse: (lines) => new Map(lines.map((target) => ["timezone", target.replace(/^.*\/zoneinfo\//, "")])),
};
