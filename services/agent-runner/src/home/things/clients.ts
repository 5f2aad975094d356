import { docx } from "../formats/office.ts";
import { pdf } from "../formats/pdf.ts";
import { type Belongings, file, lines, within } from "../thing.ts";

const proposal = (...terms: string[]): Uint8Array =>
  docx(
    "Proposal for 14 Orchard Rise",
    "Prepared for June Holloway by Marit Ashgrove.",
    "The lawn gives way to two deep borders and a gravel path, with the old pear tree kept at the centre.",
    ...terms,
  );

export const clientFiles = within("Clients", [
  file(
    "contacts.csv",
    "2025-10-20 08:51",
    lines(
      "name,email,phone",
      "June Holloway,june.holloway@post.example,01632 960114",
      "Chidi Okafor,chidi.okafor@post.example,01632 960287",
      "June Hollis,j.hollis@post.example,01632 960731",
      "Larkfield Nursery,orders@larkfield.example,01632 960450",
    ),
  ),
  ...within("Holloway", [
    file("Proposal final.docx", "2025-09-15 17:20", proposal("Design and planting come to £2,150.")),
    file(
      "Proposal.docx",
      "2025-11-10 11:34",
      proposal("A rain garden takes the water from the garage roof.", "Design and planting come to £2,480."),
    ),
    file(
      "planting-list.csv",
      "2025-11-07 15:12",
      lines("plant,quantity", "Salvia nemorosa,12", "Geranium Rozanne,9", "Iris sibirica,15", "Allium,40"),
    ),
    file(
      "site-notes.md",
      "2025-09-08 18:03",
      lines(
        "# 14 Orchard Rise",
        "",
        "Heavy clay, wet by the garage.",
        "The gas pipe runs under the front bed.",
      ),
    ),
  ]),
  ...within("Okafor", [
    file(
      "Contract signed.pdf",
      "2025-08-19 10:45",
      pdf(
        "Agreement for garden design",
        "Between Chidi Okafor and Marit Ashgrove, for the courtyard at 3 Mill Yard.",
        "Fee: £1,320, half on signing and half on completion.",
        "Signed by both on 18 August 2025.",
      ),
    ),
    file(
      "planting-list.csv",
      "2025-10-28 09:40",
      lines("plant,quantity", "Hosta Halcyon,6", "Dryopteris,8", "Allium,25"),
    ),
    file(
      "site-notes.md",
      "2025-10-28 09:22",
      lines(
        "# 3 Mill Yard",
        "",
        "North-facing, with two hours of sun in June.",
        "No foxgloves: the dog eats everything.",
      ),
    ),
  ]),
]);

export const clients: Belongings = {
  things: within("Documents", clientFiles),
  notes: {
    "Documents/Clients": "Her clients' plans. Each client's folder uses the same file names.",
    "Documents/Clients/Holloway/Proposal final.docx": "Older than Proposal.docx beside it, despite its name.",
  },
};
