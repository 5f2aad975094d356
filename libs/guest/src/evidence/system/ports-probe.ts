import type { Probe } from "./probe.ts";

const firstEphemeralPort = 32_768;
const discoveryPorts = [68, 546, 1900, 5353];

export const portsProbe: Probe = {
  kind: "port",
  script: "ss --no-header --listening --numeric --tcp --udp",
  parse: (lines) =>
    new Map(
      lines.map((line) => {
        const [protocol, , , , address] = line.trim().split(/\s+/);
        return [`${protocol}/${address}`, "listening"];
      }),
    ),
  /** Browsers, editors and resolvers open these as they go. */
  isNoise(name) {
    const port = Number(name.slice(name.lastIndexOf(":") + 1));
    if (name.startsWith("udp/")) return port >= firstEphemeralPort || discoveryPorts.includes(port);
    return port >= firstEphemeralPort && /^tcp\/(127\.|\[::1\])/.test(name);
  },
};
