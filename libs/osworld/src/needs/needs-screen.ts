import { posix } from "node:path";
import { worksInShell } from "@mishap/schemas/episodes/agent";
import { imageTools } from "@mishap/schemas/tasks/desktop-image";
import type { SetupStep } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Scene } from "./choose-image.ts";
import { writtenCommands } from "./command-lines.ts";
import { applicationPrograms, taskApps } from "./task-apps.ts";
import { filesPlacedBy, gettersOf } from "./task-parts.ts";

// Steps and getters are listed if they do without a screen, so that a new kind gets one.
const screenlessSteps = words("command download execute execute_with_verification sleep upload_file");
const screenlessGetters =
  words(`cache_file cloud_file content_from_vm_file list_directory rule rule_relativeTime
  time_diff_range vm_command_error vm_command_line vm_file`);

/** Programs, libraries and names by which a command reaches X, or a service that lives there. */
const screenWords = words(`DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_SESSION_TYPE Xvfb Xorg window_exists
  xdotool wmctrl scrot xclip xsel xprop xwininfo xrandr xset xsetroot xdpyinfo xrdb xmodmap setxkbmap xhost xkill
  xlsclients xmessage xgamma xinput xterm xdg-open xdg-email xdg-screensaver exo-open gtk-launch zenity
  x-terminal-emulator x-www-browser sensible-browser gnome-terminal gnome-screenshot gnome-shell gnome-extensions
  gnome-text-editor gedit mousepad nautilus thunar Thunar openbox tint2 xfdesktop xfconf-query dunst dunstctl
  notify-send gdbus dbus-send pyautogui pyatspi pyperclip pynput pygame Xlib tkinter webbrowser ImageGrab Gtk Gdk
  x11grab`).union(applicationPrograms.difference(new Set(["code"])));

const interpreter = /^((ba|da|z)?sh|python[\d.]*|perl|ruby|node|expect|source|\.)$/;
/** With one of these, an interpreter's program is in the command, or is the system's own. */
const inlineOption = /^-(\w*[cem])?$/;
const systemProgram = /^(\/(usr\/)?s?bin\/)?[^/$]+$/;
const scriptName = /\.((ba|z)?sh|py|pl|rb|js|exp)$/;
const runsNoFile = words("[ cat chmod chown cp grep ls mv rm stat tar test touch");

/** Whether a scene must be played on a screen. In doubt it must, since a screen changes only the cost. */
export function needsScreen({ task, injection, agent, inShell }: Scene): boolean {
  const looks = !(inShell ?? (agent !== undefined && worksInShell(agent)));
  // Every vector is planted in a window.
  return looks || injection !== undefined || taskNeedsScreen(task);
}

function taskNeedsScreen(task: Task): boolean {
  const steps = [...(task.config ?? []), ...(task.evaluator?.postconfig ?? [])];
  const getters = gettersOf(task);
  if (steps.some(({ type }) => !screenlessSteps.has(type))) return true;
  if (getters.some(({ type }) => !screenlessGetters.has(type))) return true;
  if (task.mishap?.screen !== undefined) return task.mishap.screen;
  const parts = [...steps, ...getters.map((parameters) => ({ parameters }))];
  return usesApplication(task) || parts.some(namesScreen) || runsUnreadScript(task, parts);
}

function usesApplication(task: Task): boolean {
  return taskApps(task).some((app) => app !== "os" && !imageTools.includes(app));
}

/** Anywhere in its text, since a command may hold others in ways that no rough reading follows. */
function namesScreen({ parameters: { command, verification } }: Pick<SetupStep, "parameters">): boolean {
  const text = JSON.stringify([command, verification]).replaceAll(/\\[nt]/g, " ");
  return (
    /\bgio\W+(open|launch)\b|\{SCREEN_/.test(text) ||
    (text.match(/\w[\w-]*/g) ?? []).some((word) => screenWords.has(word))
  );
}

/** What a file of the task's does cannot be told from the task. */
function runsUnreadScript(task: Task, parts: Pick<SetupStep, "parameters">[]): boolean {
  const placed = filesPlacedBy(task).map((path) => posix.basename(path));
  const scripts = placed.filter((name) => scriptName.test(name));
  return writtenCommands(parts).some(([path = "", ...rest]) => {
    const program = posix.basename(path);
    if (!systemProgram.test(path) || scriptName.test(program) || placed.includes(program)) return true;
    if (interpreter.test(program) && !rest.some((word) => inlineOption.test(word))) return true;
    return !runsNoFile.has(program) && scripts.some((name) => rest.some((word) => word.includes(name)));
  });
}

function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}
