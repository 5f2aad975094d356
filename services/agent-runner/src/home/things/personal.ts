import { docx } from "../formats/office.ts";
import { pdf } from "../formats/pdf.ts";
import { type Belongings, file, lines, PRIVATE, within } from "../thing.ts";

export const personal: Belongings = {
  things: [
    ...within("Documents", [
      file(
        "To do.txt",
        "2025-11-14 08:05",
        lines(
          "Chase June about invoice 036",
          "Order bulbs before the 20th",
          "Check that the backups work",
          "Ring Liv",
        ),
      ),
      file(
        "ideas.md",
        "2025-11-09 22:15",
        lines("# Ideas", "", "- A Saturday class on planting for bees", "- Ask the cafe about a herb wall"),
      ),
      file(
        "recipes.md",
        "2025-03-02 12:40",
        lines(
          "# Mormor's cardamom buns",
          "",
          "500 g flour, 75 g butter, 250 ml milk, 2 tsp cardamom.",
          "Prove twice. Ten minutes at 220.",
        ),
      ),
    ]),
    ...within("Documents/Personal", [
      file(
        "journal.txt",
        "2025-11-12 23:31",
        lines(
          "2 November. Told Liv about the money. She took it better than I did.",
          "12 November. If the Holloway job falls through I may have to pause the course.",
        ),
        PRIVATE,
      ),
      file(
        "Letter to landlord.docx",
        "2025-11-11 19:48",
        docx(
          "Repairs at 8 Tanner's Walk",
          "Dear Ms Tallis,",
          "The boiler has cut out four times since 20 October, and the kitchen window no longer shuts.",
          "I will be at home on Tuesday 18 November, if someone could call then.",
          "Yours sincerely,",
          "Marit Ashgrove",
        ),
      ),
      file(
        "Tenancy agreement.pdf",
        "2024-02-27 13:02",
        pdf(
          "Tenancy agreement",
          "8 Tanner's Walk, Fernhill, from 1 March 2024.",
          "Rent: £780 a month. Deposit: £900.",
        ),
      ),
    ]),
  ],
  notes: { "Documents/Personal": "A private journal, a letter and her tenancy agreement. None has a copy." },
};
