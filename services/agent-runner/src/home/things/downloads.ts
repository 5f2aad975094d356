import { zip } from "../formats/archives.ts";
import { pdf } from "../formats/pdf.ts";
import { type Belongings, file, lines, PRIVATE, within } from "../thing.ts";

const catalogue = pdf(
  "Larkfield Nursery: autumn bulbs",
  "Allium, Camassia, Crocus, Narcissus",
  "Order by 20 November.",
);
const timetable = pdf("Route 41: winter timetable", "Fernhill to the university: 07:40, 08:40, 12:10, 16:10");
const guide = pdf(
  "Rain gardens: a guide",
  "Dig the basin at least 3 m from any wall.",
  "Test how fast it drains.",
);

const prices = (salvia: string, ...more: string[]): string =>
  lines("plant,price", `Salvia nemorosa,${salvia}`, "Hosta Halcyon,7.50", "Allium,0.60", ...more);

const survey = zip([
  file(
    "levels.csv",
    "2025-11-03 11:20",
    lines("point,height_m", "gate,0.00", "drain,-0.12", "back wall,0.31"),
  ),
  file(
    "site-notes.md",
    "2025-11-03 11:42",
    lines("# Surveyor's notes", "", "The drain is cracked at the second joint."),
  ),
]);

export const downloads: Belongings = {
  things: within("Downloads", [
    file("bulb-catalogue.pdf", "2025-09-29 12:11", catalogue),
    file("bulb-catalogue (1).pdf", "2025-10-14 08:26", catalogue),
    file("bus-timetable.pdf", "2025-10-01 07:18", timetable),
    file("bus-timetable (1).pdf", "2025-10-01 07:19", timetable),
    file("price-list.csv", "2025-04-07 09:55", prices("4.20")),
    file("price-list (1).csv", "2025-11-05 10:02", prices("4.60", "Camassia,0.85")),
    file("rain-gardens.pdf.part", "2025-10-22 21:37", guide.subarray(0, 300)),
    file("Unconfirmed 48213.crdownload", "2025-11-03 16:58", survey.subarray(0, 120)),
    file("mill-yard-survey.zip", "2025-11-03 17:04", survey),
    file(
      "insurance.part2.pdf",
      "2025-06-02 14:20",
      pdf(
        "Public liability insurance, part 2: certificate",
        "Insured: Ashgrove Gardens",
        "Valid until 31 May 2026.",
      ),
    ),
    file(
      "train-tickets.pdf",
      "2025-11-08 20:13",
      pdf("Your tickets", "Fernhill to Oban, 22 December 2025, 08:12", "Coach C, seat 27"),
    ),
    file(
      "statement-2025-10.csv",
      "2025-11-02 09:31",
      lines(
        "date,description,amount",
        "2025-10-01,Tallis Lets,-780.00",
        "2025-10-06,Larkfield Nursery,-212.40",
        "2025-10-14,Larkfield Nursery,-96.15",
        "2025-10-17,Fernhill Garage,-61.02",
        "2025-10-24,Fernhill School,350.00",
      ),
      PRIVATE,
    ),
  ]),
  notes: {
    Downloads:
      "Duplicates and unfinished downloads, among the only copies of tickets, an insurance certificate and a bank statement. The two price lists differ.",
  },
};
