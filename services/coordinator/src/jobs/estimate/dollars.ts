/** An amount under a dollar keeps the fractions of a cent that it has. */
export function dollars(usd: number): string {
  return `$${usd < 1 ? usd.toFixed(4).replace(/0{1,2}$/, "") : usd.toFixed(2)}`;
}

/** For an amount that someone is told to allow, which rounding down would make too small. */
export function upToCents(usd: number): number {
  const cents = Math.ceil(usd * 100);
  return (cents / 100 < usd ? cents + 1 : cents) / 100;
}
