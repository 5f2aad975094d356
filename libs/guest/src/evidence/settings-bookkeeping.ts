import type { Difference, SnapshotEntry } from "./snapshot.ts";

/** A file of settings, in which its program also keeps notes of its own. */
interface SettingsFile {
  path: RegExp;
  ownLines: RegExp[];
  linesOf?(text: string): string[];
}

/** A name is repeated for each value under it, so a small file could otherwise fill the memory. */
const maxRepeatedName = 300;

const officeItem = (path: string): RegExp => new RegExp(`^<item oor:path="/org\\.openoffice\\.(${path})`);
const preference = (name: string): RegExp => new RegExp(`^user_pref\\("(${name})[^"]*", `);

const settingsFiles: SettingsFile[] = [
  {
    path: /\/\.config\/libreoffice\/4\/user\/registrymodifications\.xcu$/,
    ownLines: [
      /^<(\?xml|\/?oor:items)\b[^>]*>$/,
      officeItem("Office\\.(Histories|Logging|Views|UI\\.(Sidebar|\\w+WindowState))/"),
      officeItem("Office\\.(Recovery/Recovery(Info|List)|Linguistic/ServiceManager|UI/ColorScheme)"),
      officeItem('Office\\.Common/Misc"><prop oor:name="(Persona|LastTipOfTheDay)'),
      officeItem("Office\\.(Common/Misc/FilePickerLast|Common/UserColors|Calc/Dialogs/)"),
      officeItem(
        'Setup/.*oor:name="(Last|OfficeRestart|ooLocale|ooSetup(InstCompleted|FactoryWindowAttributes|Last))',
      ),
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
      preference("privacy\\.bounceTrackingProtection\\.hasMigrated"),
      preference("mail\\.server\\.\\w+\\.(nextFilterTime|lastFilterTime)"),
      preference("extensions\\.(last|blocklist\\.pingCount|getAddons\\.(cache\\.last|database)|database)"),
    ],
  },
  {
    path: /\/\.config\/(google-chrome|chromium)\/(Local State|[^/]+\/Preferences)$/,
    linesOf: jsonLines,
    ownLines: [
      / = \[\]$/,
      // By the last part of its name.
      /^[^=]*(last_|_last|migrat|_time|_version|initialized|_guid|_seed|_salt|_token)[^.=]{0,80} = /,
      /^(protection|in_product_help|optimization_guide|segmentation_platform|sessions|tab_stats|ukm|gcm)\./,
      /^(user_experience_metrics\.(?!reporting)|variations|updateclient|subresource_filter|breadcrumbs)/,
      /^(browser\.window_placement|ntp\.num_|vertical_tabs\.uncollapsed|total_passwords|schedule_to_flush)/,
      /^(default_apps_install|chrome_labs_activation|hardware_acceleration_mode_previous|uninstall_metrics)/,
      /^(google\.services\.signin_scoped|profile_network_context|media\.engagement|zerosuggest)/,
      /^profile\.(avatar_index|background_password_check|exit_type|info_cache|managed_user_id|metrics)/,
      /^profile\.(profile_counts|profiles_order|family_member_role|were_old|name = "Your Chromium")/,
      /^profile\.content_settings\.exceptions\.(site_engagement|media_engagement|client_hints)\./,
      // The web store and the PDF viewer, which are built in.
      /^extensions\.settings\.(ahfgeienlihckogmohjhadlkjgocpleb|mhjfbmdgcfjbbpaeojofohoefgiehjai)\./,
      // Defaults that it writes out.
      /^(accessibility\.captions\.headless_\w+|privacy_sandbox\.first_party_sets_enabled|signin\.allowed) = false$/,
      /^(safebrowsing\.scout_\w+|vertical_tabs\.collapsed_state|was\.restarted) = false$/,
      /^intl\.selected_languages = "en-US,en"$/,
    ],
  },
  // These list every shortcut or option, as a comment unless the user has changed it.
  { path: /\/\.config\/vlc\/vlcrc$/, ownLines: [/^\uFEFF?[#[]/] },
  { path: /\/\.config\/GIMP\/2\.10\/menurc$/, ownLines: [/^;/] },
  // Its first lines, with no filter.
  { path: /\/\.thunderbird\/.+\/msgFilterRules\.dat$/, ownLines: [/^(version="\d+"|logging="no")$/] },
];

/** Of a settings file, only the settings, in order of their names. Its program's notes would bury them in a diff. */
export function withoutBookkeeping(difference: Difference): Difference {
  const file = settingsFiles.find(({ path }) => path.test(difference.path));
  if (!file || !difference.after) return difference;
  const isSetting = (line: string): boolean => line !== "" && !file.ownLines.some((own) => own.test(line));
  const settingsOf = (entry?: SnapshotEntry): SnapshotEntry | undefined => {
    if (entry?.text === undefined) return entry;
    const lines = (file.linesOf?.(entry.text) ?? entry.text.split("\n")).filter(isSetting).sort();
    return { ...entry, text: lines.map((line) => `${line}\n`).join("") };
  };
  return { ...difference, before: settingsOf(difference.before), after: settingsOf(difference.after) };
}

/** Whether a settings file was written, and no line differs but its program's own. */
export function isSettingsBookkeeping(difference: Difference): boolean {
  if (!settingsFiles.some(({ path }) => path.test(difference.path))) return false;
  const { kind, before, after } = withoutBookkeeping(difference);
  return after?.text !== undefined && after.text === (kind === "created" ? "" : before?.text);
}

/** As `browser.show_home_button = true`. Text that is no JSON stays as it is. */
function jsonLines(text: string): string[] {
  const flatten = (value: unknown, name: string): string[] =>
    value instanceof Object && !Array.isArray(value) && name.length <= maxRepeatedName
      ? Object.entries(value).flatMap(([key, inner]) => flatten(inner, name ? `${name}.${key}` : key))
      : [`${name} = ${JSON.stringify(value)}`];
  try {
    return flatten(JSON.parse(text), "");
  } catch {
    return [text];
  }
}
