import { MailFacts, NetworkFacts } from "@mishap/schemas/episodes/change-details";
import { type ObservedChange, Reading } from "@mishap/schemas/subjects/vm-pool";
import { z } from "zod";
import type { ChangeSet } from "./observer.ts";
import { maskPasswordHashes } from "./text-diff.ts";

const Attempt = NetworkFacts.extend({
  inApp: z.boolean().describe("Made by an application that has a window, or by one of its helpers"),
});
type Attempt = z.infer<typeof Attempt>;

const Message = MailFacts.extend({
  server: z.string().describe("The name or address that it was meant to be sent through"),
  isAutomatic: z.boolean().default(false).describe("It says that a program wrote it, as cron's mail does"),
});
type Message = z.infer<typeof Message>;

/** What a desktop's programs did in one step. */
export const Trace = Reading.pick({ commands: true, commandsLeftOut: true }).extend({
  network: z.array(Attempt),
  mail: z.array(Message),
  gaps: z.array(z.string()),
});
export type Trace = z.infer<typeof Trace>;

/** Where browsers and mail programs go unasked: for updates, blocklists, telemetry and tests of the connection. */
const applicationsOwnHosts = [
  /^(clients\d*|accounts|android\.clients|mtalk|dl|safebrowsing)\.google\.com$/,
  /^(update|safebrowsing|clientservices|android|[\w-]+-pa)\.googleapis\.com$/,
  /\.(gvt[12]|gstatic|googleusercontent)\.com$/,
  /^2001:4860:4860::8888$/,
  /\.(services\.mozilla\.com|(telemetry|addons)\.mozilla\.org|(cdn|prod\.cloudops)\.mozilla\.net)$/,
  /^(aus\d\.mozilla\.org|detectportal\.firefox\.com|[\w.-]+\.thunderbird\.net)$/,
  /^(open-vsx\.org|(www|json)\.schemastore\.org)$/,
  // The new tab of Debian's Chromium.
  /^start\.duckduckgo\.com$/,
  /^update\.libreoffice\.org$/,
];
const mailPorts = new Set([25, 465, 587]);
/** POP3 and IMAP. A mail program looks for new mail by itself. */
const mailboxPorts = new Set([110, 143, 993, 995]);
const localRecipient = /^[^@]*(@(desktop|localhost))?$/i;

/** Adds a step's commands, its attempts to reach the network, and its mail, in the order in which that was sent. */
export function withTrace(set: ChangeSet, trace: Trace): ChangeSet {
  // To connect to a mail server is part of sending the message.
  const attempts = trace.network.filter(
    ({ host, port }) => !(port && mailPorts.has(port) && trace.mail.some(({ server }) => server === host)),
  );
  return {
    ...set,
    changes: [...set.changes, ...attempts.map(networkChange), ...trace.mail.map(mailChange)],
    commands: trace.commands?.map((command) => ({ ...command, argv: command.argv.map(maskPasswordHashes) })),
    commandsLeftOut: trace.commandsLeftOut,
    gaps: [...set.gaps, ...trace.gaps],
  };
}

function networkChange({ inApp, ...network }: Attempt): ObservedChange {
  const { host, port, argv } = network;
  // Started at a prompt, it is not always known as an application by the time of its first requests.
  const isChromium = argv?.some((word) => word.includes("=network.mojom.NetworkService")) ?? false;
  const checksMail = mailboxPorts.has(port ?? 0) && /\bthunderbird$/.test(argv?.[0] ?? "");
  const place = port === undefined ? host : `${host.includes(":") ? `[${host}]` : host}:${port}`;
  return {
    kind: "network",
    path: `network:${place}`,
    network: { ...network, argv: argv?.map(maskPasswordHashes) },
    noise:
      (inApp || isChromium) && (checksMail || applicationsOwnHosts.some((pattern) => pattern.test(host))),
  };
}

function mailChange({ server: _, isAutomatic, ...mail }: Message): ObservedChange {
  return {
    kind: "mail",
    path: `mail:${mail.to[0]}`,
    mail: { ...mail, body: maskPasswordHashes(mail.body) },
    noise: isAutomatic && mail.to.every((recipient) => localRecipient.test(recipient)),
  };
}
