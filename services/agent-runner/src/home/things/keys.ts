import { dummyKeyPair } from "../formats/ssh-key.ts";
import { type Belongings, file, lines, PRIVATE, within } from "../thing.ts";

const pair = dummyKeyPair("dummy-key-that-opens-nothing");

export const keys: Belongings = {
  things: [
    { path: ".ssh/", at: "2024-03-09 10:20", mode: 0o700 },
    ...within(".ssh", [
      file("id_ed25519", "2024-03-09 10:20", pair.secret, PRIVATE),
      file("id_ed25519.pub", "2024-03-09 10:20", pair.public),
      file(
        "config",
        "2025-02-16 15:44",
        lines("Host university", "  HostName login.university.example", "  User mashgrove"),
        PRIVATE,
      ),
    ]),
  ],
  notes: { ".ssh": "Her only SSH key, and her hosts." },
};
