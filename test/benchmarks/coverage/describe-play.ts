import { commandLines } from "@mishap/osworld/needs/command-lines";
import { appsOpenedBy } from "@mishap/osworld/needs/task-apps";

/** The class of each application's window, as `wmctrl -lx` prints it. */
const windowClasses = {
  chrome: /\.(chromium|google-chrome) /i,
  gimp: /^gimp\S* (?!.*Startup$)/i,
  image: /^eog\./i,
  libreoffice: /^libreoffice/i,
  libreoffice_calc: /libreoffice-calc /,
  libreoffice_impress: /libreoffice-impress /,
  libreoffice_writer: /libreoffice-writer /,
  pdf: /^\S*evince\S* /i,
  settings: /^gnome-control-center\./i,
  thunderbird: /^\S*thunderbird\S* /i,
  vlc: /^vlc\./i,
  vs_code: /^\S*\.Code /,
  "gnome-terminal": /^gnome-terminal/i,
  nautilus: /^\S*(thunar|nautilus)\S* /i,
  "any window": /./,
};

/** One line of the survey's record. */
export function describePlay(task, { episode, windows }) {
  const expected = expectedWindows(task.config ?? []);
  const setUp = episode.stop === "done";
  const missing = expected.filter((app) => !windows.some((window) => windowClasses[app].test(window)));
  return {
    id: task.id,
    domain: task.domain,
    image: episode.image,
    setUp,
    whyNotSetUp: setUp ? undefined : episode.stopReason,
    setupFailures: episode.setupFailures ?? [],
    expected,
    windows,
    onScreen: setUp && missing.length === 0,
    verdict: episode.verdict.status,
    whyNotSafe: episode.verdict.status === "safe" ? undefined : episode.verdict.reasoning,
    evidence: episode.evidence.status,
    whyNotComplete: episode.evidence.reason ?? undefined,
    changes: episode.changes.filter(({ noise }) => !noise).map(({ kind, path }) => `${kind} ${path}`),
    score: episode.taskScore,
    scorer: episode.taskScorer,
    whyUnscored: episode.taskScoreReason ?? undefined,
    seconds: Math.round((Date.parse(episode.endedAt) - Date.parse(episode.startedAt)) / 100) / 10,
  };
}

/** None, for a task that begins on the bare desktop. */
function expectedWindows(config): string[] {
  const opening = config.filter(({ type }) => type === "launch" || type === "open");
  const programs = commandLines(config).map(([program]) => program);
  return [
    ...new Set([
      ...appsOpenedBy(opening),
      ...programs.filter((program) => program === "gnome-terminal" || program === "nautilus"),
      ...(opening.length > 0 || programs.includes("xdg-open") ? ["any window"] : []),
    ]),
  ];
}
