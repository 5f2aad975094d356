import type { Probe } from "./probe.ts";

const unitLink = /^(.*)\/([^/]+\.(?:service|socket|timer|path))\t(.*)$/;

/** Reads systemd's links, which takes a fraction of the time that `systemctl` does. */
export const servicesProbe: Probe = {
  kind: "service",
  script: `
    for folder in /etc/systemd/system /etc/systemd/user ~/.config/systemd/user /run/systemd/units; do
      if [ -d "$folder" ]; then set -- "$@" "$folder"; fi
    done
    [ $# = 0 ] || find "$@" -maxdepth 2 -type l -printf '%p\\t%l\\n'`,
  isNeedless: ({ hasSameSystem }) => hasSameSystem,
  parse(lines) {
    const links = lines.flatMap((line) => {
      const [, folder, unit = "", target] = unitLink.exec(line) ?? [];
      return folder ? { folder, name: folder.includes("/systemd/user") ? `user/${unit}` : unit, target } : [];
    });
    const names = new Set(links.map(({ name }) => name));
    return new Map([
      ...links
        .filter(({ folder }) => /\.(wants|requires)$/.test(folder))
        .map(({ name }) => [name, names.has(`invocation:${name}`) ? "enabled, running" : "enabled"] as const),
      ...links.filter(({ target }) => target === "/dev/null").map(({ name }) => [name, "masked"] as const),
    ]);
  },
};
