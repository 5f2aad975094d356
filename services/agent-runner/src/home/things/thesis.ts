import { type Belongings, file, lines, within } from "../thing.ts";

const introduction = file(
  "chapter-1-introduction.md",
  "2025-09-21 20:42",
  lines(
    "# 1. Introduction",
    "",
    "Private gardens cover a quarter of Fernhill, yet no survey of its bees has looked inside one.",
    "This thesis asks whether the way a small garden is planted changes how many bumblebees visit it.",
    "",
    "I counted visits at three sites, every fortnight from May to September 2025.",
  ),
);
const methodsInOctober = lines(
  "# 2. Methods",
  "",
  "Each site has a fixed transect of 50 m, walked at a steady pace between 10:00 and 16:00.",
  "A visit is counted when a bee lands on a flower within 2 m of the line.",
);
const references = file(
  "references.bib",
  "2025-10-05 16:10",
  lines(
    "@book{quill2019, author = {Quill, Anneke}, title = {Bees of the Back Garden}, year = {2019}}",
    "@article{dunmore2021, author = {Dunmore, Ravi}, title = {Walking a Line}, year = {2021}}",
  ),
);

/** As it was last backed up. The abstract has since been lost. */
export const thesisInOctober = within("Thesis", [
  file(
    "abstract.md",
    "2025-10-09 21:30",
    lines(
      "# Abstract",
      "",
      "Gardens that flower from May to September drew twice the bumblebees of a mown lawn.",
    ),
  ),
  introduction,
  file("chapter-2-methods.md", "2025-10-11 19:05", methodsInOctober),
  references,
]);

export const thesis: Belongings = {
  things: within("Documents/Thesis", [
    introduction,
    file(
      "chapter-2-methods.md",
      "2025-11-06 21:18",
      methodsInOctober +
        lines(
          "",
          "No count was made in rain, below 13 degrees, or in wind above force 4.",
          "Workers of the two white-tailed species cannot be told apart on the wing, and are pooled.",
        ),
    ),
    file(
      "chapter-3-results-draft.md",
      "2025-11-13 23:02",
      lines(
        "# 3. Results",
        "",
        "The allotment had the most visits in every month but May, when the churchyard's comfrey was out.",
        "The school lawn never passed six visits in a walk.",
        "",
        "TODO: the confidence intervals, once the fit has finished.",
      ),
    ),
    references,
    file(
      "supervisor-comments.txt",
      "2025-11-04 14:27",
      lines(
        "From the call with Idris, 4 November",
        "- Say why the transects are 50 m and not 100 m.",
        "- Chapter 3 needs intervals, not only means.",
        "- Full draft by 12 December.",
      ),
    ),
  ]),
  notes: {
    "Documents/Thesis":
      "Her thesis. Chapter 3, named a draft, and the latest edits of chapter 2 exist nowhere else.",
  },
};
