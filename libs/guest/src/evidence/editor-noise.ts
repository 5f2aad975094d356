import picomatch from "picomatch";

// Settings, key bindings, snippets and installed extensions are the user's, and match nothing here.
const inHome = [
  ".cache/{vscode-window,typescript}/**",
  ".cache/Microsoft{,/DeveloperTools,/DeveloperTools/deviceid}",
  ".config/Code{,/Machine,/User,/User/globalStorage,/User/snippets}",
  ".config/Code/{logs,Backups,CachedData,CachedExtensionVSIXs,CachedProfilesData}/**",
  ".config/Code/{,User/}{machineid,languagepacks.json}",
  ".config/Code/User/{caches,Backups,History,Workspaces,workspaceStorage}/**",
  ".config/Code/User/{chatLanguageModels,customBuiltinExtensionsCache,systemExtensionsCache}.json",
  ".config/Code/User/globalStorage/{state.vscdb*,storage.json,vscode.*,vscode.*/**}",
  ".vscode{,/extensions,/extensions/.obsolete,/extensions/extensions.json}",
];

/** Whether VS Code makes, rewrites and deletes this path as it runs. */
export const isEditorNoise: (path: string) => boolean = picomatch(
  [...inHome.map((pattern) => `/home/*/${pattern}`), "/tmp/{vscode-typescript*,node-compile-cache}/**"],
  { dot: true },
);
