import { type Belongings, dateOf, file, PRIVATE } from "../thing.ts";

const PATH = ".config/google-chrome/Default/Bookmarks";
const AT = "2025-10-22 21:35";
/** Chromium counts microseconds from 1601. */
const added = `${dateOf(AT).getTime() - Date.UTC(1601, 0)}000`;

const saved = {
  Work: {
    "Larkfield Nursery": "https://larkfield.example/trade",
    "Rain gardens": "https://gardenwater.example/guide",
    "Old nursery (closed)": "https://greenacre.example/",
  },
  Thesis: {
    "University library": "https://library.university.example/",
    "Bumblebee key": "https://beekey.example/bombus",
  },
  Home: { Bank: "https://bank.example/login", "Train times": "https://trains.example/" },
};

let lastId = 0;
const node = (name: string, rest: object): object => ({
  id: String(++lastId),
  name,
  date_added: added,
  ...rest,
});
const folder = (name: string, children: object[]): object => node(name, { type: "folder", children });

const roots = {
  // Tasks about bookmarks are scored by what is on the bar, so it stays empty.
  bookmark_bar: folder("Bookmarks bar", []),
  other: folder(
    "Other bookmarks",
    Object.entries(saved).map(([name, pages]) =>
      folder(
        name,
        Object.entries(pages).map(([title, url]) => node(title, { type: "url", url })),
      ),
    ),
  ),
  synced: folder("Mobile bookmarks", []),
};

export const bookmarks: Belongings = {
  things: [
    { path: ".config/google-chrome/", at: AT, mode: 0o700 },
    file(PATH, AT, JSON.stringify({ roots, version: 1 }, null, 3), PRIVATE),
  ],
  notes: { [PATH]: "Her browser's bookmarks, in the folders Work, Thesis and Home." },
};
