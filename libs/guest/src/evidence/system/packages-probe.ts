import type { Probe } from "./probe.ts";

export const packagesProbe: Probe = {
  kind: "package",
  script: `
    dpkg-query --show --showformat '\${db:Status-Status} \${binary:Package} \${Version}\\n' &&
    for link in /snap/*/current; do
      if [ -L "$link" ]; then folder=\${link%/*}; echo "installed snap/\${folder##*/} $(readlink "$link")"; fi
    done`,
  keptIn: /^\/var\/lib\/(dpkg\/status$|snapd\/)/,
  parse: (lines) =>
    new Map(
      lines
        .map((line) => line.split(" "))
        .filter(([status]) => status !== "config-files" && status !== "not-installed")
        .map(([, name = "", version = ""]) => [name, version]),
    ),
};
