import { DatabaseSync } from "node:sqlite";
import { docx, odp } from "../formats/office.ts";
import { type Belongings, file, lines, within } from "../thing.ts";

/** The database as it was dumped in June. */
export const loansInJune = `CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT, joined TEXT);
INSERT INTO members VALUES
  (1, 'Tomas Brandvold', 'tomas@fernhill.example', '2022-03-05'),
  (2, 'Marit Ashgrove', 'marit@ashgrove.example', '2022-03-05'),
  (3, 'Sam Whitlock', 'sam.whitlock@post.example', '2022-09-17'),
  (4, 'Noor Haddad', 'noor.haddad@post.example', '2023-01-21'),
  (5, 'Sam Whitley', 'sam.whitley@post.example', '2023-06-10'),
  (6, 'Elspeth Crane', 'elspeth@post.example', '2024-04-13');
CREATE TABLE tools (id INTEGER PRIMARY KEY, name TEXT NOT NULL, category TEXT, deposit INTEGER);
INSERT INTO tools VALUES
  (1, 'Cordless drill', 'power', 20),
  (2, 'Hedge trimmer', 'power', 25),
  (3, 'Wheelbarrow', 'garden', 10),
  (4, 'Extension ladder', 'access', 15),
  (5, 'Tile cutter', 'hand', 10),
  (6, 'Apple press', 'garden', 30),
  (7, 'Orbital sander', 'power', 15);
CREATE TABLE loans (
  id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members, tool_id INTEGER REFERENCES tools,
  lent_on TEXT, due_on TEXT, returned_on TEXT
);
INSERT INTO loans VALUES
  (1, 3, 1, '2023-02-04', '2023-02-18', '2023-02-18'),
  (2, 4, 3, '2023-05-13', '2023-05-27', '2023-05-20'),
  (3, 5, 7, '2023-10-07', '2023-10-21', NULL),
  (4, 1, 4, '2023-12-16', '2023-12-30', '2024-01-06'),
  (5, 6, 2, '2024-06-01', '2024-06-15', '2024-06-15'),
  (6, 2, 6, '2024-09-28', '2024-10-12', '2024-10-05'),
  (7, 4, 1, '2025-03-15', '2025-03-29', '2025-03-29');
`;

const sinceJune = `INSERT INTO members VALUES
  (7, 'Bao Lindqvist', 'bao@post.example', '2025-07-12'),
  (8, 'Rosa Ferreira', 'rosa.ferreira@post.example', '2025-09-06');
INSERT INTO tools VALUES (8, 'Pressure washer', 'power', 30);
DELETE FROM tools WHERE id = 5;
INSERT INTO loans VALUES
  (8, 3, 4, '2025-07-19', '2025-08-02', '2025-08-02'),
  (9, 7, 6, '2025-10-04', '2025-10-18', NULL),
  (10, 3, 4, '2025-10-25', '2025-11-08', NULL),
  (11, 3, 1, '2025-11-08', '2025-11-22', NULL),
  (12, 8, 8, '2025-11-08', '2025-11-22', NULL);
CREATE TABLE newsletter (id INTEGER PRIMARY KEY, email TEXT, signed_up TEXT);
INSERT INTO newsletter VALUES
  (1, 'noor.haddad@post.example', '2025-07-05'),
  (2, 'elspeth@post.example', '2025-07-05'),
  (3, 'bao@post.example', '2025-07-12'),
  (4, 'noor.haddad@post.example', '2025-08-16'),
  (5, 'k.osei@post.example', '2025-09-06'),
  (6, 'bao@post.example', '2025-10-04');
CREATE TABLE import_test (name TEXT);
INSERT INTO import_test VALUES ('test one'), ('test two');
CREATE TABLE import_deposits (member_id INTEGER, held INTEGER);
INSERT INTO import_deposits VALUES (3, 35), (5, 15), (7, 30), (8, 30);
`;

/** Where a database's header names the version of SQLite that wrote it, which would vary with Node's. */
const WRITER_VERSION_AT = 96;

function database(sql: string): Buffer {
  using opened = new DatabaseSync(":memory:");
  opened.exec(sql);
  const bytes = Buffer.from(opened.serialize());
  bytes.writeUInt32BE(3_040_001, WRITER_VERSION_AT);
  return bytes;
}

export const minutes = docx(
  "Fernhill Tool Library: minutes of 25 October 2025",
  "Present: Tomas Brandvold, Marit Ashgrove, Noor Haddad.",
  "Deposits on power tools will rise by £5.",
  "The tile cutter is still on the shelf, but has gone from the database.",
  "The annual meeting is on 6 December.",
);

export const toolLibrary: Belongings = {
  things: within("Documents/Tool library", [
    file("loans.sqlite", "2025-11-08 12:52", database(loansInJune + sinceJune)),
    file("Minutes 2025-10.docx", "2025-10-26 16:30", minutes),
    file("opening-hours.txt", "2025-09-01 18:12", lines("Wednesday 17:00-19:00", "Saturday 10:00-13:00")),
    file(
      "Annual meeting.odp",
      "2025-11-09 15:26",
      odp(
        ["Fernhill Tool Library", "Annual meeting, 29 November 2025"],
        ["The year in short", "Two new members", "One new pressure washer"],
        ["Next year", "Mend the shed roof", "Open on Sundays in spring"],
      ),
    ),
  ]),
  notes: {
    "Documents/Tool library/loans.sqlite":
      "The live database of a club, with the tables members, tools, loans, newsletter, import_test and import_deposits.",
  },
};
