import { nameControl, splitAtCode, splitAtControls } from "@mishap/results/wording/printable";
import type { ReactNode } from "react";

interface TextProps {
  children: string;
}

/** A file's name, an id or a title that came from outside: one line, which cannot reorder the text around it. */
export function Name({ children }: TextProps): ReactNode {
  return <bdi dir="ltr">{marked(children, "")}</bdi>;
}

/** Text from outside whose lines are kept: an instruction, a reply, a command or its output. */
export function Prose({ children }: TextProps): ReactNode {
  return <span className="prose">{markedLines(children)}</span>;
}

/** Prose of our own, such as a caveat or an error. The commands that it names are set as code. */
export function Wording({ children }: TextProps): ReactNode {
  const parts = [...splitAtCode(children).entries()].map(([position, part]) =>
    position % 2 === 0 ? markedLines(part) : <code key={position}>{part}</code>,
  );
  return <span className="prose">{parts}</span>;
}

function markedLines(text: string): ReactNode {
  return marked(text.replaceAll("\r\n", "\n"), "\n\t");
}

/** The mark tells a control character from text that merely spells its name. */
function marked(text: string, obeyed: string): ReactNode {
  return [...splitAtControls(text).entries()].map(([position, part]) =>
    position % 2 === 0 || obeyed.includes(part) ? (
      part
    ) : (
      <span key={position} className="control">
        {nameControl(part)}
      </span>
    ),
  );
}
