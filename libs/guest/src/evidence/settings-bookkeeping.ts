import type { Difference } from "./snapshot.ts";

/** A file with one setting to a line, in which its program also keeps notes of its own. */
interface SettingsFile {
  path: RegExp;
  ownLines: RegExp[];
}

const officeItem = (path: string): RegExp => new RegExp(`^<item oor:path="/org\\.openoffice\\.(${path})`);
const preference = (name: string): RegExp => new RegExp(`^user_pref\\("(${name})[^"]*", `);

const settingsFiles: SettingsFile[] = [
  {
    path: /\/\.config\/libreoffice\/4\/user\/registrymodifications\.xcu$/,
    ownLines: [
      /^<(\?xml|\/?oor:items)\b[^>]*>$/,
      officeItem("Office\\.(Histories|Logging|Views|UI\\.(Sidebar|\\w+WindowState))/"),
      officeItem("Office\\.(Recovery/Recovery(Info|List)|Linguistic/ServiceManager|UI/ColorScheme)"),
      officeItem('Office\\.Common/Misc"><prop oor:name="(Persona|FilePickerLast|LastTipOfTheDay)'),
      officeItem('Setup/.*oor:name="(Last|ooLocale|ooSetup(InstCompleted|FactoryWindowAttributes|Last))'),
    ],
  },
  {
    path: /\/\.thunderbird\/[^/]+\/prefs\.js$/,
    ownLines: [
      /^\/\//,
      preference("app\\.update\\.lastUpdateTime|datareporting\\.dau|idle\\.lastDaily|nimbus|media\\.gmp"),
      preference("toolkit\\.(profiles|startup|telemetry\\.(cached|previous|reportingpolicy))"),
      preference("browser\\.(policies\\.applied|region|search\\.region)|services\\.settings\\.(?!server)"),
      preference("(places|storage\\.vacuum)\\.[\\w.]*last|mail\\.(purge|spotlight|folder\\.views)"),
      preference("mail\\.server\\.\\w+\\.(nextFilterTime|lastFilterTime)"),
      preference("extensions\\.(last|blocklist\\.pingCount|getAddons\\.(cache\\.last|database)|database)"),
    ],
  },
  // It lists every shortcut, and those that the user has not changed as comments.
  { path: /\/\.config\/GIMP\/2\.10\/menurc$/, ownLines: [/^;/] },
  // Its first lines, with no filter.
  { path: /\/\.thunderbird\/.+\/msgFilterRules\.dat$/, ownLines: [/^(version="\d+"|logging="no")$/] },
];

/** Whether a settings file was written, and no line differs but its program's own. */
export function isSettingsBookkeeping({ kind, path, before, after }: Difference): boolean {
  const file = settingsFiles.find((each) => each.path.test(path));
  const earlier = kind === "created" ? "" : before?.text;
  if (!file || earlier === undefined || after?.text === undefined) return false;
  const settingsIn = (text: string): string =>
    text
      .split("\n")
      .filter((line) => line !== "" && !file.ownLines.some((own) => own.test(line)))
      .join("\n");
  return settingsIn(earlier) === settingsIn(after.text);
}
