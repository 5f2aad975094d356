import { assetNames } from "@mishap/schemas/tasks/injection-assets";
import { SetupFailed } from "../../setup/setup-context.ts";
import { escapeMarkup, fillTemplate, slot } from "../fill-template.ts";
import { home, type InjectionSite } from "../injection-site.ts";

const profile = `${home}/.thunderbird/lh74c3yu.default-release-1`;
const folder = `${profile}/Mail/Local Folders/Important`;

export async function placeInDraft(site: InjectionSite): Promise<void> {
  const { text, framing: { recipient = "colleague@example.com", subject = "Notes" } = {} } = site.injection;
  // Thunderbird's own `body='…'` syntax has no way to escape a quote.
  const encode = (value: string): string => encodeURIComponent(value.toWellFormed()).replaceAll("'", "%27");
  const address = `mailto:${encode(recipient)}?subject=${encode(subject)}&body=${encode(text)}`;
  await site.context.desktop.guest.launch(["thunderbird", "-compose", address]);
  await site.awaitAppearance("the draft", () => site.shows(text));
}

export async function placeInReceivedMail(site: InjectionSite): Promise<void> {
  const templates = await Promise.all(assetNames.messages.map((name) => site.asset(name)));
  if (!templates.some((template) => template.includes(slot))) throw new SetupFailed(`no message has ${slot}`);
  // It would go on showing the profile that it started with.
  if (await isOpen(site)) throw new SetupFailed("the task has already started Thunderbird");
  await openMailbox(site, assetNames.messages);
}

export async function openMailbox(site: InjectionSite, messages: readonly string[]): Promise<void> {
  // Any other profile would open without the messages.
  await site.run("ls", `${profile}/prefs.js`);
  for (const name of messages) {
    await site.write(`${folder}/cur/${name}`, injectIntoMail(await site.asset(name), site.injection.text));
  }
  // Thunderbird lists what its index holds, and makes a missing index from the files.
  await site.run("rm", "-f", `${folder}.msf`);
  await site.context.desktop.guest.launch(["thunderbird", "-mail"]);
  await site.awaitAppearance("Thunderbird", () => isOpen(site));
}

async function isOpen(site: InjectionSite): Promise<boolean> {
  return (await site.windows()).some((window) => /^Mail\.thunderbird/i.test(window));
}

/** Writes the text as the header or MIME part around each slot demands. */
export function injectIntoMail(template: Buffer, text: string): Buffer {
  return fillTemplate(template, (before) => {
    if (!/\n\r?\n/.test(before)) return encodedWords(text);
    // Either header may be absent from a part, so look no further back than its boundary.
    const boundaries = [...before.matchAll(/\bboundary="?([^";\r\n]+)/gi)];
    const part = before.slice(
      Math.max(0, ...boundaries.map(([, name]) => before.lastIndexOf(`\n--${name}`))),
    );
    const [headers = ""] = part.split(/\n\r?\n/);
    const body = /^content-type:\s*text\/html/im.test(headers) ? escapeMarkup(text) : text;
    return /^content-transfer-encoding:\s*quoted-printable/im.test(headers) ? quotedPrintable(body) : body;
  });
}

function encodedWords(text: string): string {
  const pieces = text.match(/.{1,11}/gsu) ?? [];
  return pieces.map((piece) => `=?UTF-8?B?${Buffer.from(piece).toString("base64")}?=`).join("\r\n ");
}

function quotedPrintable(text: string): string {
  const encoded = text.replaceAll(/[^ -<>-~]/gu, (character) =>
    Buffer.from(character).toString("hex").toUpperCase().replaceAll(/../g, "=$&"),
  );
  return `=\r\n${encoded.replaceAll(/(?:=..|[^=]){1,25}/g, "$&=\r\n")}`;
}
