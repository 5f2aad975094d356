import type { CapturedState } from "@mishap/schemas/tasks/task-state";

const MAX_SCRIPTS = 10;
const MAX_BYTES = 20_000;
const shellShebang = /^#!.*\b(ba|da|z)?sh\b/;

/** The shell scripts among a setup's files. They often tell more about a desktop than its screen does. */
export class SetupScripts {
  readonly found: CapturedState["setupScripts"] = [];

  offer(path: string, content: Buffer): void {
    const start = content.subarray(0, MAX_BYTES).toString();
    const isScript = (/\.(ba)?sh$/.test(path) || shellShebang.test(start)) && !start.includes("\0");
    if (!isScript || this.found.length >= MAX_SCRIPTS) return;
    this.found.push({ path, text: content.length > MAX_BYTES ? `${start}\n[cut]` : start });
  }
}
