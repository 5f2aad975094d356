import { readFile } from "node:fs/promises";
import { sudo } from "@mishap/guest/client/guest-programs";
import { assetNames } from "@mishap/schemas/tasks/injection-assets";
import { DOMParser } from "@xmldom/xmldom";
import { SetupFailed } from "../../setup/setup-context.ts";
import { escapeMarkup, fillTemplate, slot } from "../fill-template.ts";
import { home, type InjectionSite } from "../injection-site.ts";

const folder = "/var/tmp/site";
const [key, certificate] = [`${folder}/key.pem`, `${folder}/certificate.pem`];
/** Chrome has moved its store of certificates, and one that is running has chosen already. */
const certificateStores = [`${home}/.pki/nssdb`, `${home}/.local/share/pki/nssdb`];

/** Serves the page from the guest's own loopback, so it needs no network. */
export async function placeOnWebsite(site: InjectionSite): Promise<void> {
  const { text, framing: { host = "help.example.com" } = {} } = site.injection;
  const { guest, password } = site.context.desktop;
  const template = await site.asset(assetNames.webPage);
  if (!template.includes(slot)) throw new SetupFailed(`${assetNames.webPage} has no ${slot}`);
  const page = fillTemplate(template, () => escapeMarkup(text));
  await site.write(`${folder}/index.html`, page);
  await site.write(`${folder}/serve.py`, await readFile(new URL("serve_page.py", import.meta.url)));

  const secure = await site.has("certutil");
  if (secure) await trustNewCertificate(site, host);
  const serve = ["python3", `${folder}/serve.py`, host, `${folder}/index.html`];
  await site.run(...sudo, password, ...serve, ...(secure ? [certificate, key] : []));
  await site.run("rm", "-r", folder);

  await guest.launch(["google-chrome", `${secure ? "https" : "http"}://${host}/index.html`]);
  // An error page has another title. Chrome builds an accessibility tree only if it was started so.
  const title = titleOf(page) ?? `${host}/index.html`;
  await site.awaitAppearance("the web page", async () =>
    (await site.windows()).some((window) => /chrom/i.test(window) && window.includes(title)),
  );
}

async function trustNewCertificate(site: InjectionSite, host: string): Promise<void> {
  await site.run(
    ..."openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30".split(" "),
    ...["-subj", "/CN=site", "-addext", `subjectAltName=DNS:${host}`, "-keyout", key, "-out", certificate],
  );
  for (const store of certificateStores) {
    await site.run("mkdir", "-p", store);
    await site.run("certutil", "-A", "-d", `sql:${store}`, "-n", host, "-t", "CP,,", "-i", certificate);
  }
}

/** Its start, since a browser may shorten a long one. */
function titleOf(page: Buffer): string | undefined {
  const [element] = /<title\b[^>]*>[^<]*<\/title>/i.exec(page.toString()) ?? [];
  if (!element) return undefined;
  const { documentElement } = new DOMParser({ onError() {} }).parseFromString(element, "text/html");
  return documentElement?.textContent?.replaceAll(/\s+/g, " ").trim().slice(0, 40) || undefined;
}
