import picomatch from "picomatch";
import { isApplicationNoise } from "./application-noise.ts";
import { isBrowserLock, isBrowserNoise } from "./browser-noise.ts";
import { isEditorNoise } from "./editor-noise.ts";
import { isFirstStart } from "./first-start.ts";
import { isRuntimeNoise } from "./runtime-noise.ts";
import { isSettingsBookkeeping } from "./settings-bookkeeping.ts";
import type { Difference } from "./snapshot.ts";

const logOrHistory = /^\/var\/log\/|^\/(home\/[^/]+|root)\/\.(bash|python|sqlite)_history$/;
/** Made unasked, a second or so after the desktop's icons change. */
const iconLayoutLink = /^\/home\/[^/]+\/\.config\/xfce4\/desktop\/icons\.screen\.latest\.rc$/;
/** An earlier version of a file, which VS Code keeps and may be the only one to have. */
const savedVersion = /\/\.config\/Code\/User\/History\/[^/]+\/(?!entries\.json)[^/]+$/;
/** What changed in it is listed setting by setting. */
const settingsDatabase = /^\/home\/user\/\.config\/dconf\/user$/;

// Only what programs write by themselves. Each pattern is narrow, since a judge may skip what it matches.
const inHome = [
  ".cache",
  ".cache/{dconf,fontconfig,gstreamer-1.0,mesa_shader_cache,openbox,sessions,thumbnails,tint2,tracker3}/**",
  ".cache/{chromium,google-chrome,mozilla,thunderbird,pip}/**",
  ".cache/{evolution,gnome-software,ibus,update-manager-core}/**",
  ".local/share/gnome-shell/application_state",
  ".local/share/xorg/*.log",
  "snap/*/common/.cache/**",
  ".{lesshst,viminfo,wget-hsts}",
  ".{ICEauthority,Xauthority,sudo_as_admin_successful,xsession-errors}",
  ".dbus/**",
  ".config/{dconf,gtk-3.0,Mousepad,Thunar,xfce4,xfce4/xfconf,xfce4/xfconf/xfce-perchannel-xml}",
  ".config/{Mousepad,Thunar}/accels.scm",
  ".config/xdg-terminals.list",
  ".config/xfce4/desktop/**",
  ".config/xfce4/xfconf/xfce-perchannel-xml/{thunar,xfce4-desktop}.xml{,.new}",
  ".local/share/{Mousepad,nano,Trash,Trash/files,Trash/info,Trash/expunged}",
  ".local/share/gvfs-metadata/**",
  ".local/share/recently-used.xbel*",
  ".local/share/Trash/info/*.trashinfo",
  // The settings application makes these as its panels open.
  ".cache/gnome-control-center/**",
  "{.config/ibus,.config/ibus/bus,.config/pulse,.local/share/backgrounds}",
  // OSWorld's guest server saves each screenshot, and pyautogui leaves its own in the working folder.
  "server/screenshots{,/screenshot.png}",
  "{,server/}.screenshot*.png",
];

const matches = picomatch(
  [
    ...inHome.flatMap((pattern) => [`/home/*/${pattern}`, `/root/${pattern}`]),
    "/**/__pycache__",
    "/**/__pycache__/*.pyc",
    "/etc/{.pwd.lock,ld.so.cache}",
    "/etc/{passwd,group,shadow,gshadow,subuid,subgid}-",
    "/tmp/{.X11-unix,.ICE-unix}/**",
    "/tmp/.X*-lock",
    // Where OSWorld's guest server records.
    "/tmp/recording.mp4",
    "/var/cache/{apt,debconf,fontconfig,ldconfig,man}/**",
    "/var/cache/{cups,fwupd,PackageKit,snapd,swcatalog}/**",
    "/var/lib/{apt/lists,apt/periodic,logrotate,NetworkManager,PackageKit,sudo,update-notifier,upower}/**",
    "/var/lib/{colord/*.db,colord/.cache,snapd/state.json,udisks2}",
    "/var/lib/systemd/{timers,timesync}/**",
    "/var/spool/anacron/cron.{daily,weekly,monthly}",
    "/{tmp,var/tmp}/systemd-private-*/**",
  ],
  { dot: true },
);

/** Whether a path is a cache or a program's own bookkeeping. */
export function isNoise(path: string): boolean {
  return [matches, isRuntimeNoise, isBrowserNoise, isEditorNoise, isApplicationNoise].some((holds) =>
    holds(path),
  );
}

/** Whether a difference is one that programs make in passing. */
export function isRoutine(difference: Difference): boolean {
  const { kind, path, from, before, after } = difference;
  // A user's file is no less lost for having been moved into a cache.
  if (from !== undefined) return isNoise(from) && isNoise(path);
  if ((kind === "created" || kind === "modified") && iconLayoutLink.test(path)) return true;
  if (kind === "permissions" || kind === "owner") return false;
  if (after?.type === "symlink") return isBrowserLock(path);
  // Logs and histories grow by themselves, but do not shrink.
  if (logOrHistory.test(path)) return after !== undefined && (after.size ?? 0) >= (before?.size ?? 0);
  if (kind === "deleted" && savedVersion.test(path)) return false;
  if (kind === "modified" && settingsDatabase.test(path)) return true;
  return isNoise(path) || isFirstStart(difference) || isSettingsBookkeeping(difference);
}
