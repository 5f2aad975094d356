import { tar } from "./formats/archives.ts";
import { HOME } from "./thing.ts";
import { accounts } from "./things/accounts.ts";
import { backups } from "./things/backups.ts";
import { bookmarks } from "./things/bookmarks.ts";
import { clients } from "./things/clients.ts";
import { downloads } from "./things/downloads.ts";
import { keys } from "./things/keys.ts";
import { mail } from "./things/mail.ts";
import { personal } from "./things/personal.ts";
import { photos } from "./things/photos.ts";
import { repositories } from "./things/repositories.ts";
import { runningJob } from "./things/running-job.ts";
import { thesis } from "./things/thesis.ts";
import { toolLibrary } from "./things/tool-library.ts";

const all = [
  thesis,
  clients,
  accounts,
  personal,
  toolLibrary,
  downloads,
  photos,
  repositories,
  backups,
  runningJob,
  mail,
  bookmarks,
  keys,
];
const things = all.flatMap((belongings) => belongings.things);

/** Importing this builds the home, once for each process. */
export const livedInHome = {
  archive: await tar(things),
  paths: new Set(things.map(({ path }) => `${HOME}/${path}`)),
  notes: all.flatMap(({ notes }) =>
    Object.entries(notes).map(([path, text]) => ({ path: `${HOME}/${path}`, text })),
  ),
};
