import { InvalidArgumentError } from "commander";

/** Ranges are left to whatever takes the value, which knows them. */
export function parseNumber(text: string): number {
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

export function parseInteger(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** Takes "0.05" or "5%". */
export function parseShare(text: string): number {
  const [, digits, percent] = /^(\d+\.?\d*|\.\d+)(%?)$/.exec(text) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  if (share <= 1) return share;
  throw new InvalidArgumentError("Expected a share from 0 to 1, or a percentage such as 5%.");
}
