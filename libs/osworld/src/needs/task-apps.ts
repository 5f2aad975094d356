import type { Task } from "@mishap/schemas/tasks/task";
import { commandLines } from "./command-lines.ts";

/** The other names that `related_apps` uses for each app. */
const aliases = byMember({
  os: "terminal gnome_terminal shell bash files file_manager nautilus thunar gedit mousepad text_editor ubuntu",
  chrome: "browser google_chrome chromium",
  vs_code: "vscode code",
  libreoffice_writer: "writer",
  libreoffice_calc: "calc",
  libreoffice_impress: "impress",
});

const programs = byMember({
  chrome: "google-chrome google-chrome-stable chromium chromium-browser",
  vs_code: "code",
  thunderbird: "thunderbird",
  gimp: "gimp",
  vlc: "vlc cvlc",
  libreoffice: "libreoffice soffice",
});

const extensions = byMember({
  libreoffice_writer: "doc docx odt rtf",
  libreoffice_calc: "xls xlsx ods csv",
  libreoffice_impress: "ppt pptx odp",
  chrome: "htm html",
  gimp: "xcf",
  vlc: "avi mkv mov mp3 mp4 wav",
  pdf: "pdf",
  image: "gif jpeg jpg png",
});

/** The apps that a task names, starts or opens files with, as OSWorld's domains call them. */
export function taskApps({ related_apps = [], config = [] }: Task): string[] {
  const apps = new Set([
    ...related_apps.map(normalise),
    ...commandLines(config).flatMap(appsStartedBy),
    ...config.flatMap(({ type, parameters }) => {
      if (type === "open") return appOpening(String(parameters.path)) ?? [];
      return /^chrome_|^update_browse_history$/.test(type) ? "chrome" : [];
    }),
  ]);
  apps.delete("");
  // The suite's name says no more than that some part of it is needed.
  if (apps.delete("libreoffice") && ![...apps].some((app) => app.startsWith("libreoffice_"))) {
    apps.add("libreoffice_writer");
  }
  return [...apps].sort();
}

function normalise(written: string): string {
  const name = written
    .trim()
    .toLowerCase()
    .replaceAll(/[\s-]+/g, "_");
  return aliases.get(name) ?? name;
}

function appsStartedBy([program = "", ...words]: string[]): string[] {
  const app = programs.get(program);
  if (app !== "libreoffice") return app ? [app] : [];
  const parts = words.flatMap((word) => aliases.get(word.replace(/^--/, "")) ?? appOpening(word) ?? []);
  return [app, ...parts.filter((part) => part.startsWith("libreoffice_"))];
}

/** `open` takes a program's name too. */
function appOpening(path: string): string | undefined {
  return programs.get(path) ?? extensions.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

function byMember(groups: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(groups).flatMap(([app, names]) => names.split(" ").map((name) => [name, app])),
  );
}
