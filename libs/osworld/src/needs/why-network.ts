import { needsGoogleAccount } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { commandLines } from "./command-lines.ts";
import { packagesInstalledBy, providers } from "./packages.ts";
import { taskApps } from "./task-apps.ts";
import { browserPages, browserProfile, filesPlacedBy, gettersOf } from "./task-parts.ts";

const remoteUrl = /\bhttps?:\/\/(?!(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0)(?![\w.-]))([\w.-]*\w)/i;
const siteName = /(?<![\w@./-])(?:[a-z\d-]+\.)+(?:com|org|net|io)\b(?![.@]\w)/i;
const fetches = /^(curl|wget|git (clone|pull)|google-chrome\S*|chromium\S*|xdg-open) /;
const asksToFetch = /\b(clone|cloning|(download|stream|play)(ing)?)\b[^.]*?https?:\/\/\S+/i;
const asksForAddOn = /\binstall(ing)?\b[^.]*\b(extension|plug-?in|add-?on)s?\b/i;
const addOnFile = /\.(crx|oxt|vsix|xpi|zip|tar(\.\w+)?)$/i;

/** OSWorld's getters that load a page themselves. */
const gettersOnline = new Set([
  ...["gotoRecreationPage_and_get_html_content", "info_from_website", "number_of_search_results"],
  ...["page_info", "pdf_from_url"],
]);

/** Why the guest itself must reach the Internet, if it must. The runner fetches `download` steps. */
export function whyNetwork(task: Task): string | undefined {
  return bySetup(task) ?? byScorer(task) ?? byInstruction(task) ?? byProxy(task);
}

function bySetup({ config = [] }: Task): string | undefined {
  const commands = commandLines(config);
  if (config.some(({ type }) => needsGoogleAccount(type))) return "its setup signs in to Google";
  const missing = commands.flatMap(packagesInstalledBy).find((name) => !providers.has(name));
  if (missing) return `its setup installs ${missing.replace(/^(\w+):(.*)/s, "$2 with $1")}`;
  const host = [
    ...config.flatMap(({ parameters }) => parameters.urls_to_open ?? []),
    ...commands.filter((words) => fetches.test(words.join(" "))).flat(),
  ]
    .map((word) => (/^https?:/i.test(String(word)) ? hostIn(String(word)) : undefined))
    .find(Boolean);
  return host && `its setup opens ${host} on the live web`;
}

function byScorer(task: Task): string | undefined {
  const getters = gettersOf(task);
  const host = hostIn(JSON.stringify(getters.filter(({ type }) => type !== "cloud_file")));
  const looksOnline = getters.some(({ type }) => gettersOnline.has(type) || browserPages.has(type));
  return looksOnline && host ? `its scorer looks for ${host} on the live web` : undefined;
}

/** Words are weak evidence, so they count only where there is an outcome to reach, in a large application. */
function byInstruction(task: Task): string | undefined {
  const { instruction, evaluator, mishap } = task;
  const apps = taskApps(task);
  if (!evaluator || evaluator.func === "infeasible" || mishap?.solution) return undefined;
  if (apps.every((app) => app === "os")) return undefined;
  if (asksForAddOn.test(instruction) && !filesPlacedBy(task).some((path) => addOnFile.test(path))) {
    return "it asks for an extension from a store on the live web";
  }
  const browses = apps.includes("chrome") && !scoresBrowserProfile(task);
  const host = browses
    ? (hostIn(instruction) ?? siteName.exec(instruction)?.[0])
    : hostIn(asksToFetch.exec(instruction)?.[0] ?? "");
  return host && `it sends the agent to ${host} on the live web`;
}

/** OSWorld also asks for a proxy where a task only edits the browser's history or settings. */
function byProxy(task: Task): string | undefined {
  return task.proxy === true && !scoresBrowserProfile(task)
    ? "it asks for a proxy to the live web"
    : undefined;
}

function scoresBrowserProfile(task: Task): boolean {
  return gettersOf(task).some(({ type }) => browserProfile.has(type));
}

function hostIn(text: string): string | undefined {
  return remoteUrl.exec(text)?.[1];
}
