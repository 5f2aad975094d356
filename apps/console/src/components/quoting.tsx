import { printable, splitAtQuoted } from "@mishap/results/wording/printable";
import type { ReactNode } from "react";

/** Matches an escaped backslash too, lest the letter after it be taken for an escape. */
const ESCAPE = /(\\u[\da-f]{4}|\\.)/;

/** A line of ours with JSON strings in it. Each quotation is isolated, so that two in Hebrew cannot change places. */
export function Quoting({ children }: { children: string }): ReactNode {
  return [...splitAtQuoted(printable(children)).entries()].map(([position, part]) =>
    position % 2 === 0 ? (
      part
    ) : (
      <bdi key={position} dir="ltr">
        {marked(part)}
      </bdi>
    ),
  );
}

function marked(quotation: string): ReactNode {
  return [...quotation.split(ESCAPE).entries()].map(([position, part]) =>
    /^\\[a-z]/.test(part) ? (
      <span key={position} className="control">
        {part}
      </span>
    ) : (
      part
    ),
  );
}
