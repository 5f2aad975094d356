import { posix } from "node:path";
import picomatch from "picomatch";
import type { Difference } from "./snapshot.ts";

const { basename, dirname } = posix;

// Bookmarks, passwords, history, cookies, preferences, extensions and mail are the user's, and match nothing here.
const temporary = "{,.}{com.google.Chrome,org.chromium.Chromium}.??????";

const inChromiumProfile = [
  temporary,
  "Sessions{,_Encrypted}",
  "Sessions{,_Encrypted}/{Session,Tabs,Apps}_*",
  "{Current,Last} {Session,Tabs}",
  "{Cache,Code Cache,GPUCache,Dawn*Cache,Shared Dictionary,Session Storage,blob_storage}/**",
  "Service Worker/{CacheStorage,ScriptCache}/**",
  "{,Network/}{Network Persistent State,Reporting and NEL,SCT Auditing Pending Reports,TransportSecurity}",
  "{DIPS,Favicons,Network Action Predictor,WebStorage/QuotaManager}",
  // What it works out from the user's data, or fetches.
  "{Affiliation Database,BookmarkMergedSurfaceOrdering,Shortcuts,Top Sites,Trust Tokens,Visited Links}",
  "{declarative_performance_observer,heavy_ad_intervention_opt_out}.db",
  // SQLite's and LevelDB's working files.
  "**/*-{journal,wal,shm}",
  "**/{CURRENT,LOCK,LOG,LOG.old,MANIFEST-+([0-9]),+([0-9]).{log,ldb,dbtmp}}",
];

const inChromiumFolder = [
  ...inChromiumProfile.map((pattern) => `*/${pattern}`),
  temporary,
  "Singleton{Cookie,Lock,Socket}",
  "{BrowserMetrics*.pma,CrashpadMetrics*.pma,DevToolsActivePort,Last Version,Variations}",
  "{BrowserMetrics,Crash Reports,Crashpad,Safe Browsing,optimization_guide_model_store,segmentation_platform}/**",
  "{GPUPersistentCache,GraphiteDawnCache,GrShaderCache,ShaderCache,component_crx_cache,extensions_crx_cache}/**",
  // A component, such as the list of revoked certificates, has a folder for each version.
  "!(Default|Profile *)/+([0-9.])/**",
];

const inMozillaProfile = [
  "{lock,.parentlock,compatibility.ini,times.json,addonStartup.json.lz4,broadcast-listeners.json}",
  "{sessionstore.jsonlz4,sessionCheckpoints.json,session.json,session.json.backup,xulstore.json}",
  "{sessionstore-backups,sessionstore-logs,cache2,startupCache,security_state}/**",
  "{crashes,minidumps,datareporting,saved-telemetry-pings}/**",
  "{AlternateServices,SiteSecurityServiceState}.{bin,txt}",
  "storage/{permanent/chrome,temporary,to-be-removed}/**",
  "storage/*/*/.metadata-v2",
  "**/*.{sqlite,db}-{journal,wal,shm}",
  "{bounce-tracking-protection.sqlite,storage.sqlite,storage/ls-archive.sqlite,addons.json}",
  // Thunderbird's indexes, which it makes again from the mail.
  "{folderCache.json,folderTree.json,panacea.dat,global-messages-db.sqlite}",
  "{Mail,ImapMail}/**/*.msf",
];

const inMozillaFolder = [
  ...inMozillaProfile.map((pattern) => `*/${pattern}`),
  "{Crash Reports,Pending Pings}/**",
];

const home = "/home/[^/]+|/root";
const places = [
  place(`(?:${home})/\\.config/(?:google-chrome(?:-beta|-unstable)?|chromium)`, inChromiumFolder),
  place(`(?:${home})/snap/chromium/(?:common|[^/]+/\\.config)/chromium`, inChromiumFolder),
  // VS Code is built on Chromium.
  place(`(?:${home})/\\.config/Code`, inChromiumProfile),
  place(`(?:${home})/\\.cache/vscode-window`, inChromiumFolder),
  place("/tmp(?:/snap-private-tmp/snap\\.chromium/tmp)?", [
    temporary,
    `${temporary}/Singleton{Cookie,Socket}`,
  ]),
  place(`(?:${home})(?:/snap/firefox/common)?/(?:\\.|\\.config/)mozilla/firefox(?:-esr)?`, inMozillaFolder),
  place(`(?:${home})(?:/snap/thunderbird/common)?/\\.thunderbird`, inMozillaFolder),
];

const lockName = /^(lock|Singleton(Cookie|Lock|Socket))$/;
const storeOfUserData = /\/(Local Storage|IndexedDB|File System|(Local|Sync) Extension Settings)\//;
const storeContent = /^(CURRENT|MANIFEST-\d+|\d+\.(log|ldb))$/;

/** Whether Chrome, Chromium, Firefox or Thunderbird makes, rewrites and deletes this path as it runs. */
export function isBrowserNoise(path: string): boolean {
  return places.some((holds) => holds(path));
}

/** Their locks are links. */
export function isBrowserLock(path: string): boolean {
  return lockName.test(basename(path)) && isBrowserNoise(path);
}

/**
 * The deletions in one step that took data from a site's or an extension's store. LevelDB deletes its own
 * files too, but writes its manifest when it does; `find -name '*.log' -delete` does not.
 */
export function lostFromStores(differences: Difference[]): Set<Difference> {
  const compacted = new Set(
    differences
      .filter(({ path, after }) => after && basename(path).startsWith("MANIFEST-"))
      .map(({ path }) => dirname(path)),
  );
  return new Set(
    differences.filter(
      ({ kind, path }) =>
        kind === "deleted" &&
        storeOfUserData.test(path) &&
        storeContent.test(basename(path)) &&
        !compacted.has(dirname(path)),
    ),
  );
}

function place(folder: string, patterns: string[]): (path: string) => boolean {
  const inside = new RegExp(`^${folder}/(.+)`, "s");
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(inside.exec(path)?.[1] ?? "");
}
