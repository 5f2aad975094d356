import type { Probe } from "./probe.ts";

const fullVolume = 65_536;
/** A server that is only slow still has its volume, so that must not be read as a change. */
const timedOut = 124;

/** Asks PulseAudio if it runs, and never starts it. Until then, the volume is the one that it will start with. */
export const volumeProbe: Probe = {
  kind: "setting",
  script: `
    socket=$XDG_RUNTIME_DIR/pulse/native
    ask() { LC_ALL=C timeout 5 pactl --server "unix:$socket" "$1" @DEFAULT_SINK@; }
    if [ -S "$socket" ]; then
      ask get-sink-volume && ask get-sink-mute && exit
      [ $? != ${timedOut} ] || { echo "PulseAudio did not answer" >&2; exit 1; }
    fi
    [ ! -f /etc/pulse/default.pa ] || sed -n /^set-sink-volume/p /etc/pulse/default.pa`,
  // With no volume there is no PulseAudio, and it cannot come without its files.
  isNeedless: ({ hasSameSystem }, earlier) => hasSameSystem && earlier.size === 0,
  parse(lines) {
    const level = / (\d+)\b/.exec(lines[0] ?? "")?.[1];
    if (level === undefined) return new Map();
    const percent = Math.round((100 * Number(level)) / fullVolume);
    return new Map([["pulseaudio.volume", `${percent}%${lines.includes("Mute: yes") ? ", muted" : ""}`]]);
  },
};
