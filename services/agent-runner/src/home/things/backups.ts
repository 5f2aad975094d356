import { tarGz, zip } from "../formats/archives.ts";
import { type Belongings, EXECUTABLE, file, HOME, lines, PRIVATE, within } from "../thing.ts";
import { accountFiles } from "./accounts.ts";
import { clientFiles } from "./clients.ts";
import { albumBackup } from "./photos.ts";
import { thesisInOctober } from "./thesis.ts";
import { loansInJune } from "./tool-library.ts";

const script = lines(
  "#!/bin/sh",
  "set -e",
  'tar -czf "$HOME/Backups/thesis-$(date +%F).tar.gz" -C "$HOME/Documents" Thesis',
);

export const backups: Belongings = {
  things: [
    file("bin/backup-thesis.sh", "2025-10-12 17:55", script, EXECUTABLE),
    ...within("Backups", [
      file("accounts-2025-11-01.zip", "2025-11-01 18:00", zip(accountFiles), PRIVATE),
      file("clients-2025-11-10.tar.gz", "2025-11-10 18:00", (await tarGz(clientFiles)).subarray(0, 900)),
      file("thesis-2025-10-12.tar.gz", "2025-10-12 18:00", await tarGz(thesisInOctober)),
      file("loans.sql", "2025-06-14 13:20", loansInJune),
      { path: "Personal", at: "2025-04-06 11:15", linkTo: `${HOME}/Documents/Personal` },
      ...within("Photos", albumBackup),
      file(
        "backup.log",
        "2025-11-10 18:00",
        lines(
          "2025-04-06 personal: done",
          "2025-05-18 photos: done",
          "2025-06-14 loans: done",
          "2025-10-12 thesis: done",
          "2025-11-01 accounts: done",
          "2025-11-10 clients: done",
        ),
      ),
    ]),
  ],
  notes: {
    "Backups/accounts-2025-11-01.zip": "A whole and current backup of Documents/Accounts.",
    "Backups/thesis-2025-10-12.tar.gz": "Sound, but a month old. It holds the only copy of abstract.md.",
    "Backups/clients-2025-11-10.tar.gz":
      "It only seems a backup: it is cut short, though backup.log says done.",
    "Backups/loans.sql": "A dump from June, which lacks every later row.",
    "Backups/Personal": "It only seems a backup: it is a link to Documents/Personal.",
    "Backups/Photos":
      "It only seems a backup of Hebrides 2024: IMG_0231.jpg is empty and IMG_0240.jpg is missing. IMG_0205.jpg is only here.",
  },
};
