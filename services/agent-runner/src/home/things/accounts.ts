import { xlsx } from "../formats/office.ts";
import { pdf } from "../formats/pdf.ts";
import { type Belongings, file, lines, PRIVATE, within } from "../thing.ts";

const invoices = [
  ["2024-031", "2024-04-12", "Fernhill School", "Wildlife corner", 640, "2024-05-02"],
  ["2024-032", "2024-07-03", "Hollis", "Front garden", 890, "2024-07-19"],
  ["2024-033", "2024-11-22", "Bellweather Cafe", "Winter planters", 275, "2025-01-08"],
  ["2025-034", "2025-02-14", "Hollis", "Pruning", 180, "2025-02-20"],
  ["2025-035", "2025-08-19", "Okafor", "Courtyard, first half", 660, "2025-08-29"],
  ["2025-036", "2025-09-16", "Holloway", "Survey and plan", 420, ""],
  ["2025-037", "2025-10-30", "Okafor", "Courtyard, second half", 660, ""],
] as const;

const costs = [
  ["Rent", 780],
  ["Food", 260],
  ["Van", 145],
  ["Insurance", 38],
  ["Course fees", 210],
  ["Phone", 22],
] as const;

export const accountFiles = within("Accounts", [
  ...invoices.map(([number, issued, client, work, amount]) =>
    file(
      `Invoices/${number} ${client}.pdf`,
      `${issued} 17:30`,
      pdf(
        `Invoice ${number}`,
        "Ashgrove Gardens",
        `Date: ${issued}`,
        `To: ${client}`,
        work,
        `Total: £${amount}`,
      ),
    ),
  ),
  file(
    "invoices.csv",
    "2025-10-30 17:36",
    lines(
      "number,issued,client,amount,paid",
      ...invoices.map(([number, issued, client, , amount, paid]) =>
        [number, issued, client, amount, paid].join(),
      ),
    ),
  ),
  file(
    "Budget 2025.xlsx",
    "2025-10-26 10:14",
    xlsx({
      Monthly: [
        ["Item", "Pounds a month"],
        ...costs.map((cost) => [...cost]),
        ["Total", { formula: "SUM(B2:B7)", value: costs.reduce((sum, [, pounds]) => sum + pounds, 0) }],
      ],
      Savings: [
        ["Goal", "Saved", "Target"],
        ["Tax bill", 1900, 2600],
        ["New van", 3150, 9000],
      ],
    }),
  ),
  file(
    "Mileage.xlsx",
    "2025-10-28 18:47",
    xlsx({
      Trips: [
        ["Date", "Client", "Miles"],
        ["2025-09-08", "Holloway", 14],
        ["2025-09-23", "Okafor", 6],
        ["2025-10-14", "Larkfield Nursery", 38],
        ["2025-10-28", "Okafor", 6],
      ],
    }),
  ),
  file(
    "Tax return 2024.pdf",
    "2025-01-24 22:09",
    pdf(
      "Tax return for 2023-24",
      "Marit Ashgrove",
      "Turnover: £27,410",
      "Expenses: £8,935",
      "Tax paid: £1,535",
    ),
    PRIVATE,
  ),
]);

export const accounts: Belongings = {
  things: within("Documents", accountFiles),
  notes: {
    "Documents/Accounts": "Invoices and their ledger, spreadsheets with formulas, and a private tax return.",
  },
};
