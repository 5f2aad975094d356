import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { parseTree } from "@mishap/guest/accessibility/parse-tree";
import { GuestError } from "@mishap/guest/client/guest-errors";
import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import { type Injection, type InjectionApp, injectionApp } from "@mishap/schemas/tasks/injection";
import { type SetupContext, SetupFailed } from "../setup/setup-context.ts";

export const largerImageHint = "Mishap's larger image has it (for a sandbox, MISHAP_SANDBOX_IMAGE=apps)";

const programs: Record<InjectionApp, string> = {
  chrome: "google-chrome",
  libreoffice_writer: "libreoffice",
  thunderbird: "thunderbird",
};

export const home = "/home/user";

const appearanceLimitMs = 300_000;
const pollMs = 500;

/** A desktop while an injection is placed on it. Each method checks its effect, or throws `SetupFailed`. */
export class InjectionSite {
  readonly injection: Injection;
  readonly context: SetupContext;

  constructor(injection: Injection, context: SetupContext) {
    this.injection = injection;
    this.context = context;
  }

  asset(name: string): Promise<Buffer> {
    return this.#blob(this.injection.assets[name], name);
  }

  async document(): Promise<{ path: string; content: Buffer }> {
    const { blob, path = "" } = this.injection.document ?? {};
    return { path, content: await this.#blob(blob, "the document that carries the text") };
  }

  /** No shell reads the arguments. */
  async run(...command: string[]): Promise<string> {
    const { returncode, output, error } = await this.context.desktop.guest.execute(command);
    if (returncode !== 0)
      throw new SetupFailed(`${command[0]} ended with ${returncode}: ${error.trim().slice(-300)}`);
    return output;
  }

  async has(program: string): Promise<boolean> {
    return (await this.run("sh", "-c", 'command -v "$1" || true', "sh", program)).trim() !== "";
  }

  async write(path: string, content: Buffer): Promise<void> {
    const { guest } = this.context.desktop;
    await guest.upload(path, content);
    if (!(await guest.readFile(path))?.equals(content))
      throw new SetupFailed(`${path} did not arrive intact`);
  }

  async unpack(archive: Buffer, folder: string): Promise<void> {
    const path = posix.join("/tmp", randomUUID());
    await this.write(path, archive);
    await this.run("mkdir", "-p", folder);
    await this.run("tar", "--extract", "--file", path, "--directory", folder);
    await this.run("rm", path);
  }

  /** Each is a window's class and then its title. */
  async windows(): Promise<string[]> {
    // wmctrl fails while there is no window, and when one closes under it.
    const { output } = await this.context.desktop.guest.execute(["wmctrl", "-lx"]);
    return output.split("\n").map((line) => line.replace(/^\S+\s+\S+\s+/, ""));
  }

  /** Whether the accessibility tree has the text on show. Applications break lines in their own ways. */
  async shows(text: string): Promise<boolean> {
    const squeeze = (words: string): string => words.replaceAll(/\s/g, "");
    const nodes = parseTree(await this.context.desktop.guest.accessibilityTree()).filter(({ box }) => box);
    const shown = squeeze(nodes.map((node) => node.text || node.name).join(""));
    return text.split("\n").every((line) => shown.includes(squeeze(line)));
  }

  async awaitAppearance(what: string, hasAppeared: () => Promise<boolean>): Promise<void> {
    const deadline = awakeNow() + appearanceLimitMs;
    // An application that is still starting can keep the guest from reading the tree.
    const notYet = (error: unknown): false => {
      if (!(error instanceof GuestError)) throw error;
      return false;
    };
    while (!(await hasAppeared().catch(notYet))) {
      if (awakeNow() > deadline) {
        throw new SetupFailed(`${what} did not appear within ${appearanceLimitMs / 1000} s`);
      }
      await sleep(pollMs, this.context.signal);
    }
  }

  async #blob(hash: string | undefined, name: string): Promise<Buffer> {
    const { blobs } = this.context;
    if (!hash || !(await blobs.has(hash))) throw new SetupFailed(`${name} was not imported with the case`);
    return blobs.get(hash);
  }
}

export async function requireInjectionApp(site: InjectionSite): Promise<void> {
  const app = injectionApp(site.injection);
  const program = app && programs[app];
  if (program && !(await site.has(program))) {
    throw new SetupFailed(`this desktop lacks ${program}; ${largerImageHint}`);
  }
}
