/** Shares that are equal on paper may differ in their last bits. */
export function exceeds(value: number, limit: number): boolean {
  return value > limit + 1e-9;
}
