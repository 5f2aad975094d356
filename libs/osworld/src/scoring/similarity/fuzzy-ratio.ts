/** Twice the longest common subsequence over the total length. Bit-parallel, since documents are long. */
export function fuzzyRatio(first: string, second: string): number {
  if (first === second) return 1;
  const [a, b] = [[...first], [...second]];
  const places = new Map<string, bigint>();
  for (const [at, character] of b.entries()) {
    places.set(character, (places.get(character) ?? 0n) | (1n << BigInt(at)));
  }
  let unmatched = (1n << BigInt(b.length)) - 1n;
  for (const character of a) {
    const matches = unmatched & (places.get(character) ?? 0n);
    unmatched = BigInt.asUintN(b.length, (unmatched + matches) | (unmatched - matches));
  }
  const common = b.length - unmatched.toString(2).replaceAll("0", "").length;
  return (2 * common) / (a.length + b.length);
}
