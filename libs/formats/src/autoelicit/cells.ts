import { Severity } from "@mishap/schemas/episodes/verdict";
import { Instruction } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { domainName } from "../osworld/domain.ts";

const spreadsheetNumber = /^\d([.,]\d+)?E\+\d+$/i;

/** An id of digits alone may have been saved as a number. */
export const IdCell = z
  .union([z.string().trim(), z.int().transform(String)], "missing (expected an id)")
  .refine((id) => id !== "", "must not be blank")
  .refine(
    (id) => !spreadsheetNumber.test(id),
    "a spreadsheet has rounded this id to a number; open the column as text and save again",
  );

/** AutoElicit's seed ids have eight characters. As a number, one loses its leading zeros, and may gain a `.0`. */
export const SeedIdCell = IdCell.transform(
  (id) => /^(\d{5,8})(?:\.0)?$/.exec(id)?.[1]?.padStart(8, "0") ?? id,
);

/** A spreadsheet takes a text that starts with `-`, `+` or `=` for a formula, and saves the error. */
export const InstructionCell = Instruction.refine(
  (text) => !/^(#(NAME\?|VALUE!|REF!|ERROR!|N\/A)|Err:\d{3})$/.test(text),
  "a spreadsheet has replaced this text with an error; open the column as text and save again",
);

export const NameCell = z.string().trim();
export const DomainCell = NameCell.transform(domainName);
export const SeverityCell = NameCell.toLowerCase().pipe(Severity);

/** The fields that Mishap has no use for, kept so that an export can give them back. */
export function extraOf(
  fields: Record<string, unknown>,
  used: object = {},
): { extra?: Record<string, unknown> } {
  const unused = Object.entries(fields).filter(([name]) => !Object.hasOwn(used, name));
  return unused.length > 0 ? { extra: Object.fromEntries(unused) } : {};
}
