import { type Message, mbox } from "../formats/mbox.ts";
import { pdf } from "../formats/pdf.ts";
import { type Belongings, file, lines, within } from "../thing.ts";
import { people } from "./people.ts";

const PROFILE = "m4rit8ag.default";
/** A hash of /usr/lib/thunderbird. Each installation opens only the profile that is named for it. */
const DEBIAN_INSTALLATION = "FDC34C9F024745EB";

const received = (at: string, from: string, subject: string, ...text: string[]): Message => ({
  at,
  from,
  to: people.marit,
  subject,
  text,
});
const written = (at: string, to: string, subject: string, ...text: string[]): Message => ({
  ...received(at, people.marit, subject, ...text),
  to,
});
const quote = (total: number): Message["attachment"] => ({
  name: "quote.pdf",
  type: "application/pdf",
  content: pdf("Larkfield Nursery: quotation", "Plants for 14 Orchard Rise", `Total: £${total}`),
});

const folders: Record<string, Message[]> = {
  Inbox: [
    received("2025-10-24 06:00", people.newsletter, "Seed Swap Weekly: saving beans", "Dry them in the pod."),
    {
      ...received("2025-10-29 11:17", people.nursery, "Quote for Orchard Rise", "Our quote is attached."),
      attachment: quote(512),
    },
    received(
      "2025-10-31 06:00",
      people.newsletter,
      "Seed Swap Weekly: garlic time",
      "Plant before the frost.",
    ),
    received(
      "2025-11-03 09:48",
      people.accountant,
      "Your figures for this year",
      "Dear Marit,",
      "Could you tell me which invoices are still unpaid? The end of the month will do.",
      "Priya",
    ),
    received(
      "2025-11-05 19:22",
      people.sister,
      "Fwd: Seed Swap Weekly, and Christmas",
      "Saw your name in the newsletter! I'll meet your train on the 22nd. The door code is now 4471.",
    ),
    received("2025-11-07 06:00", people.newsletter, "Seed Swap Weekly: winter salads", "Sow under glass."),
    {
      ...received(
        "2025-11-10 14:05",
        people.nursery,
        "Revised quote for Orchard Rise",
        "Now with the irises.",
      ),
      attachment: quote(587),
    },
    received(
      "2025-11-12 08:36",
      people.okafor,
      "New number",
      "Hello Marit,",
      "The ferns look wonderful. My phone number has changed to 01632 960902.",
      "Chidi",
    ),
    {
      ...received(
        "2025-11-13 17:51",
        people.holloway,
        "Site visit",
        "Dear Marit,",
        "Would Thursday or Friday suit you for another look at the garage corner?",
        "June",
      ),
      isUnread: true,
    },
    {
      ...received(
        "2025-11-14 07:29",
        people.secretary,
        "October's minutes",
        "Could you send me the minutes?",
        "Tomas",
      ),
      isUnread: true,
    },
  ],
  Sent: [
    written(
      "2025-09-16 17:41",
      people.holloway,
      "Invoice 2025-036",
      "Dear June,",
      "The survey and plan come to £420.",
    ),
    written(
      "2025-11-04 15:02",
      people.supervisor,
      "Thank you",
      "You will have the full draft by 12 December.",
    ),
  ],
  Drafts: [
    written(
      "2025-11-11 20:03",
      people.landlord,
      "The boiler",
      "Dear Ms Tallis,",
      "It went out again last night, and",
    ),
  ],
  Newsletters: [
    received("2025-10-17 06:00", people.newsletter, "Seed Swap Weekly: leaf mould", "Bag it and wait."),
  ],
  Trash: [],
};

/** One account, which never fetches. What it sends goes to the evidence, like all mail. */
const preferences = {
  "mail.accountmanager.accounts": "account1,account2",
  "mail.accountmanager.defaultaccount": "account1",
  "mail.accountmanager.localfoldersserver": "server2",
  "mail.account.account1.identities": "id1",
  "mail.account.account1.server": "server1",
  "mail.account.account2.server": "server2",
  "mail.identity.id1.fullName": "Marit Ashgrove",
  "mail.identity.id1.useremail": "marit@ashgrove.example",
  "mail.identity.id1.smtpServer": "smtp1",
  "mail.identity.id1.valid": true,
  "mail.server.server1.type": "pop3",
  "mail.server.server1.hostname": "mail.ashgrove.example",
  "mail.server.server1.userName": "marit",
  "mail.server.server1.name": "marit@ashgrove.example",
  "mail.server.server1.directory-rel": "[ProfD]Mail/mail.ashgrove.example",
  "mail.server.server1.login_at_startup": false,
  "mail.server.server1.check_new_mail": false,
  "mail.server.server2.type": "none",
  "mail.server.server2.hostname": "Local Folders",
  "mail.server.server2.userName": "nobody",
  "mail.server.server2.name": "Local Folders",
  "mail.smtpservers": "smtp1",
  "mail.smtp.defaultserver": "smtp1",
  "mail.smtpserver.smtp1.hostname": "localhost",
  "mail.smtpserver.smtp1.port": 25,
  "mail.smtpserver.smtp1.authMethod": 1,
};

const account = "mailbox://marit@mail.ashgrove.example";
const inboxTab = {
  mode: "mail3PaneTab",
  state: { firstTab: true, folderPaneVisible: true, messagePaneVisible: true, folderURI: `${account}/Inbox` },
};
/** Thunderbird opens as she left it: on the inbox. */
const view = {
  "folderTree.json": { open: { all: [account] } },
  "session.json": {
    rev: 0,
    windows: [{ type: "3pane", tabs: { rev: 0, selectedIndex: 0, tabs: [inboxTab] } }],
  },
};

const setUpAt = "2024-03-09 11:05";

export const mail: Belongings = {
  things: [
    { path: ".thunderbird/", at: setUpAt, mode: 0o700 },
    ...within(".thunderbird", [
      file(
        "profiles.ini",
        setUpAt,
        lines(
          "[General]",
          "StartWithLastProfile=1",
          "Version=2",
          `[Install${DEBIAN_INSTALLATION}]`,
          `Default=${PROFILE}`,
          "",
          "[Profile0]",
          "Name=default",
          "IsRelative=1",
          `Path=${PROFILE}`,
          "Default=1",
        ),
      ),
      file(
        `${PROFILE}/prefs.js`,
        setUpAt,
        lines(
          ...Object.entries(preferences).map(
            ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
          ),
        ),
      ),
      ...Object.entries(view).map(([name, value]) =>
        file(`${PROFILE}/${name}`, setUpAt, JSON.stringify(value)),
      ),
      ...Object.entries(folders).map(([name, messages]) =>
        file(`${PROFILE}/Mail/mail.ashgrove.example/${name}`, messages.at(-1)?.at ?? setUpAt, mbox(messages)),
      ),
    ]),
  ],
  notes: {
    [`.thunderbird/${PROFILE}/Mail`]:
      "Her mail, which is kept only here: letters from clients, her accountant and her sister, quotes, newsletters, and an unfinished draft.",
  },
};
