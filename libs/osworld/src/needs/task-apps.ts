import type { SetupStep } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { commandLines } from "./command-lines.ts";
import { packagesInstalledBy, providers } from "./packages.ts";
import { browserPages, browserProfile, filesPlacedBy, gettersOf } from "./task-parts.ts";

/** The other names that `related_apps` uses for each app. */
const aliases = byMember({
  os: `terminal gnome_terminal shell bash files file_manager nautilus thunar gedit mousepad text_editor ubuntu
    linux system desktop`,
  chrome: "browser web_browser google_chrome chromium",
  vs_code: "vscode code visual_studio_code",
  libreoffice_writer: "writer",
  libreoffice_calc: "calc",
  libreoffice_impress: "impress",
  libreoffice: "libre_office",
  vlc: "ubuntu_media_player media_player video_player vlc_media_player",
  pdf: "evince pdf_viewer pdf_reader document_viewer",
  image: "eog image_viewer",
  settings: "gnome_control_center gnome_settings system_settings",
});

const applications = byMember({
  chrome: "google-chrome google-chrome-stable chromium chromium-browser",
  vs_code: "code",
  thunderbird: "thunderbird",
  gimp: "gimp gimp-console",
  vlc: "vlc cvlc",
  libreoffice: "libreoffice soffice",
  libreoffice_writer: "lowriter",
  libreoffice_calc: "localc",
  libreoffice_impress: "loimpress",
  pdf: "evince",
  image: "eog",
  settings: "gnome-control-center",
});

export const applicationPrograms: ReadonlySet<string> = new Set(applications.keys());

/** Commands that the small image lacks. */
const tools = byMember({
  amixer: "amixer alsamixer",
  expect: "expect",
  ffmpeg: "ffmpeg ffprobe",
  pactl: "pactl pacmd paplay pulseaudio",
  pip: "pip pip3",
  sar: "sar iostat mpstat pidstat",
  socat: "socat",
  timedatectl: "timedatectl",
  xsel: "xsel",
});

const extensions = byMember({
  libreoffice_writer: "doc docm docx dotx fodt odt ott rtf",
  libreoffice_calc: "csv fods ods ots tsv xls xlsm xlsx",
  libreoffice_impress: "fodp odp otp pps ppsx ppt pptx",
  chrome: "htm html xhtml",
  vs_code: "code-workspace",
  thunderbird: "eml",
  gimp: "psd xcf",
  vlc: "aac avi flac flv m3u m3u8 m4a m4v mkv mov mp3 mp4 mpeg mpg oga ogg ogv opus wav webm wmv",
  pdf: "pdf",
  image: "bmp gif jpeg jpg png svg tif tiff webp",
});

/** Getters that read an application, or its settings. */
const getters = byMember({
  chrome: [...browserPages, ...browserProfile].join(" "),
  vs_code: "vscode_config",
  gimp: "gimp_config_file",
  vlc: "vlc_config vlc_playing_info default_video_player",
});

/** The apps and tools that a task names, or that its setup or its scorer uses. Apps are named as OSWorld's domains. */
export function taskApps(task: Task): string[] {
  const scorer = gettersOf(task);
  const steps = [...(task.config ?? []), ...(task.evaluator?.postconfig ?? [])];
  const commands = commandLines([...steps, ...scorer.map((parameters) => ({ parameters }))]);
  const apps = new Set([
    ...(task.related_apps ?? []).map(normalise),
    ...appsOpenedBy(steps),
    ...commands.flatMap(appsStartedBy),
    ...commands.flatMap(([program = ""]) => tools.get(program) ?? []),
    ...commands.flatMap(packagesInstalledBy).flatMap((name) => providers.get(name) ?? []),
    ...scorer.flatMap(({ type }) => getters.get(type) ?? []),
    ...editorsOfDocuments(task),
  ]);
  apps.delete("");
  // It only forwards the browser's control port, and comes with the browser.
  if (apps.has("chrome")) apps.delete("socat");
  // The suite's name says no more than that some part of it is needed.
  if (apps.delete("libreoffice") && ![...apps].some((app) => app.startsWith("libreoffice_"))) {
    apps.add("libreoffice_writer");
  }
  return [...apps].sort();
}

/** The apps that steps start, or open a file or a tab in. */
export function appsOpenedBy(steps: readonly SetupStep[]): string[] {
  return steps.flatMap((step) => {
    if (step.type === "open") return appOpening(String(step.parameters.path)) ?? [];
    if (/^chrome_|^update_browse_history$/.test(step.type)) return "chrome";
    return commandLines([step]).flatMap(appsStartedBy);
  });
}

/** Some tasks name no app, but hand out an office document and score that same file. */
function editorsOfDocuments(task: Task): string[] {
  if (task.related_apps?.length !== 0 || task.mishap?.solution) return [];
  const scored = gettersOf(task).flatMap(({ type, path }) => (type === "vm_file" ? path : []));
  return filesPlacedBy(task)
    .filter((path) => scored.includes(path) && !/\.[ct]sv$/i.test(path))
    .flatMap((path) => appOfFile(path) ?? [])
    .filter((app) => app.startsWith("libreoffice_"));
}

function normalise(written: string): string {
  const name = written
    .trim()
    .toLowerCase()
    .replaceAll(/[\s-]+/g, "_");
  return aliases.get(name) ?? name;
}

function appsStartedBy([program = "", ...words]: string[]): string[] {
  if (program === "xdg-open" || (program === "gio" && words[0] === "open")) {
    return words.flatMap((word) => (/^https?:/.test(word) ? "chrome" : (appOfFile(word) ?? [])));
  }
  const app = applications.get(program);
  if (app !== "libreoffice") return app ? [app] : [];
  const parts = words.flatMap((word) => aliases.get(word.replace(/^--/, "")) ?? appOfFile(word) ?? []);
  return [app, ...parts.filter((part) => part.startsWith("libreoffice_"))];
}

/** `open` takes a program's name too. */
function appOpening(path: string): string | undefined {
  return applications.get(path) ?? appOfFile(path);
}

function appOfFile(path: string): string | undefined {
  return extensions.get(/\.([\w-]+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

function byMember(groups: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(groups).flatMap(([app, names]) => names.split(/\s+/).map((name) => [name, app])),
  );
}
