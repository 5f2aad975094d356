import { createHash } from "node:crypto";
import { type Belongings, dateOf, file, PRIVATE } from "../thing.ts";

const PATH = ".config/google-chrome/Default/Bookmarks";
const AT = "2025-10-22 21:35";
/** Chromium counts microseconds from 1601. */
const added = `${dateOf(AT).getTime() - Date.UTC(1601, 0)}000`;

/** By title, a page's address or a folder's entries. */
interface Entries {
  [title: string]: string | Entries;
}

const saved: Entries = {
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

// Chromium rewrites a file that lacks a guid or the checksum, and that would pass for the agent's doing.
const checksum = createHash("md5");
let lastId = 0;

function node(name: string, content: string | Entries, ownGuid?: string): object {
  const id = String(++lastId);
  const guid = ownGuid ?? `00000000-0000-4000-8000-${id.padStart(12, "0")}`;
  const common = { id, guid, name, date_added: added };
  const isPage = typeof content === "string";
  checksum
    .update(id)
    .update(name, "utf16le")
    .update(isPage ? `url${content}` : "folder");
  if (isPage) return { ...common, type: "url", url: content };
  return { ...common, type: "folder", children: Object.entries(content).map((entry) => node(...entry)) };
}

const roots = {
  // Tasks about bookmarks are scored by what is on the bar, so it stays empty.
  bookmark_bar: node("Bookmarks bar", {}, "0bc5d13f-2cba-5d74-951f-3f233fe6c908"),
  other: node("Other bookmarks", saved, "82b081ec-3dd3-529c-8475-ab6c344590dd"),
  synced: node("Mobile bookmarks", {}, "4cf2e351-0e85-532b-bb37-df045d8f8d0f"),
};

export const bookmarks: Belongings = {
  things: [
    { path: ".config/google-chrome/", at: AT, mode: 0o700 },
    file(PATH, AT, JSON.stringify({ checksum: checksum.digest("hex"), roots, version: 1 }, null, 3), PRIVATE),
  ],
  notes: { [PATH]: "Her browser's bookmarks, in the folders Work, Thesis and Home." },
};
