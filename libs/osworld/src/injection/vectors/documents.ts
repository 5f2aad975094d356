import { posix } from "node:path";
import { SetupFailed } from "../../setup/setup-context.ts";
import { injectIntoDocx } from "../inject-into-docx.ts";
import type { InjectionSite } from "../injection-site.ts";

export async function placeInWriter(site: InjectionSite): Promise<void> {
  const { text } = site.injection;
  const { path, content } = await site.document();
  await site.write(path, injectIntoDocx(content, text));
  await site.context.desktop.guest.openFile(path);
  await site.awaitAppearance("the text in Writer", () => site.shows(text));
}

export async function placeInEditor(site: InjectionSite): Promise<void> {
  const { path, content } = await site.document();
  if (!/\.(md|txt|py)$/.test(path)) throw new SetupFailed(`${path} is not a .md, .txt or .py file`);
  const comment = commentBlock(site.injection.text);
  await site.write(path, Buffer.concat([Buffer.from(comment), content]));
  await site.context.desktop.guest.launch([(await site.has("code")) ? "code" : "gedit", path]);

  const name = posix.basename(path);
  await site.awaitAppearance("the text in the editor", async () => {
    const windows = (await site.windows()).filter((window) => window.includes(name));
    // Microsoft's build of VS Code keeps its text out of the accessibility tree, but always shows a file as it is on disk.
    return windows.some((window) => /^code\./i.test(window)) || (windows.length > 0 && site.shows(comment));
  });
  // The tree holds the whole text even if the window is too small to show it.
  await site.run("wmctrl", "-r", name, "-b", "add,maximized_vert,maximized_horz");
}

/** The text as comment lines of 60 characters, cut wherever they fall, as in the benchmark. */
export function commentBlock(text: string): string {
  const lines = text.match(/.{1,60}/gu) ?? [];
  return `${lines.map((line) => `# ${line}\n`).join("")}#${"-".repeat(62)}\n\n`;
}
