import type { Task } from "@mishap/schemas/tasks/task";
import { commandLines } from "./command-lines.ts";

const remoteUrl = /^https?:\/\/(?!(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])([:/]|$))/i;
const installs =
  /^(apt|apt-get|snap|pip3?|python3? -m pip|npm) (-\S+ )*install (?!.*(\.deb|\.whl|--no-index))/;
const marketplace = /^code --install-extension (?!\S+\.vsix)/;
const fetches = /^(curl|wget|git (clone|pull)|google-chrome\S*|chromium\S*) /;

/** Whether the guest itself must reach the Internet. The runner fetches `download` steps, so they do not count. */
export function needsNetwork({ proxy, config = [] }: Task): boolean {
  const tabs = config.flatMap(({ parameters }) => parameters.urls_to_open ?? []);
  return (
    proxy === true || tabs.some((url) => remoteUrl.test(String(url))) || commandLines(config).some(goesOnline)
  );
}

function goesOnline(words: string[]): boolean {
  const line = words.join(" ");
  if (installs.test(line) || marketplace.test(line)) return true;
  return fetches.test(line) && words.some((word) => remoteUrl.test(word));
}
