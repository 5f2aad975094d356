import type { Probe } from "./probe.ts";

const firstEphemeralPort = 32_768;
const discoveryPorts = [68, 546, 1900, 5353];
const listPorts = "ss --no-header --listening --numeric --tcp --udp";
/** The browser and VLC open these whenever they start, so that a scorer can ask them. */
const isControlPort = / 127\.0\.0\.1:(1337 .*\(\("chrom(e|ium)"|8080 .*\(\("vlc")/;
const controlPort = "listening, for the task's scorer";

export const portsProbe: Probe = {
  kind: "port",
  // Finding a port's program means reading every process's descriptors, so it is done only where it matters.
  script: `ports=$(${listPorts}) && case $ports in
    *127.0.0.1:1337\\ * | *127.0.0.1:8080\\ *) ${listPorts} --processes ;;
    *) echo "$ports" ;;
  esac`,
  isNeedless: ({ hasNoPorts }, earlier) => hasNoPorts && earlier.size === 0,
  parse: (lines) =>
    new Map(
      lines.map((line) => {
        const [protocol, , , , address] = line.trim().split(/\s+/);
        return [`${protocol}/${address}`, isControlPort.test(line) ? controlPort : "listening"];
      }),
    ),
  /** Browsers, editors and resolvers open these as they go. */
  isNoise(name, value) {
    if (value === controlPort) return true;
    const port = Number(name.slice(name.lastIndexOf(":") + 1));
    if (name.startsWith("udp/")) return port >= firstEphemeralPort || discoveryPorts.includes(port);
    return port >= firstEphemeralPort && /^tcp\/(127\.|\[::1\])/.test(name);
  },
};
