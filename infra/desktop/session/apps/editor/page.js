// Runs in each of the editor's windows before the workbench, and makes that behave as the desktop's build does.

const configurationDefaults = {
  // Where the build for browsers has other defaults.
  "files.autoSave": "off",
  "window.confirmBeforeClose": "never",
  "window.menuBarVisibility": "classic",
  "workbench.colorTheme": "Dark Modern",
  // A file's text is otherwise kept out of the accessibility tree.
  "editor.accessibilitySupport": "on",
  "editor.editContext": false,
  // The screen has to come to rest.
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  // What would be in the way, or needs a network.
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "npm.fetchOnlinePackageInfo": false,
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.editor.useModal": "off",
  // It would run commands every few seconds to find ports, and the evidence would list them.
  "remote.autoForwardPorts": false,
  "remote.autoForwardPortsSource": "output",
  // The evidence knows an idle prompt by its shell's having no script.
  "terminal.integrated.shellIntegration.enabled": false,
};

const element = /** @type {HTMLElement} */ (document.getElementById("vscode-workbench-web-configuration"));
const options = JSON.parse(element.dataset.settings ?? "");
element.dataset.settings = JSON.stringify({
  ...options,
  configurationDefaults,
  // Tasks find the window by this name in its title.
  productConfiguration: {
    ...options.productConfiguration,
    nameLong: "Visual Studio Code",
    enableTelemetry: false,
  },
});

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
icon.href = new URL(
  "../resources/server/code-192.png",
  /** @type {HTMLScriptElement} */ (document.currentScript).src,
).href;

// Where the editor has no use for one of these, Chromium would reload, go back, print or open a page of its own.
const browsersKeys =
  /^(ctrl\+(shift\+)?[bd-u]|ctrl\+shift\+(a|c|delete)|alt\+(arrowleft|arrowright|home)|(ctrl\+)?(shift\+)?f\d+)$/;
addEventListener("keydown", (event) => {
  const held = [event.ctrlKey && "ctrl", event.altKey && "alt", event.shiftKey && "shift"].filter(Boolean);
  if (browsersKeys.test([...held, event.key.toLowerCase()].join("+"))) event.preventDefault();
});
