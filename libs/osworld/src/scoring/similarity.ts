/** From this length on, a line that fills over 1% of the second file cannot start a match. */
const popularityFrom = 200;

type Ranges = [aStart: number, aEnd: number, bStart: number, bEnd: number];

/** The ratio of Python's difflib: the share of lines in the longest common block and, in turn, on its sides. */
export function blockRatio(a: readonly string[], b: readonly string[]): number {
  if (a.length + b.length === 0) return 1;
  const places = Map.groupBy(b.keys(), (at) => b[at]);
  for (const [line, { length }] of places) {
    if (b.length >= popularityFrom && length > Math.floor(b.length / 100) + 1) places.delete(line);
  }

  function longestBlock([aStart, aEnd, bStart, bEnd]: Ranges): [i: number, j: number, size: number] {
    let [i, j, size] = [aStart, bStart, 0];
    let runs = new Map<number, number>();
    for (let x = aStart; x < aEnd; x++) {
      const inRange = (places.get(a[x]) ?? []).filter((y) => y >= bStart && y < bEnd);
      runs = new Map(inRange.map((y) => [y, (runs.get(y - 1) ?? 0) + 1]));
      for (const [y, run] of runs) if (run > size) [i, j, size] = [x - run + 1, y - run + 1, run];
    }
    while (i > aStart && j > bStart && a[i - 1] === b[j - 1]) [i, j, size] = [i - 1, j - 1, size + 1];
    while (i + size < aEnd && j + size < bEnd && a[i + size] === b[j + size]) size++;
    return [i, j, size];
  }

  let matched = 0;
  const pending: Ranges[] = [[0, a.length, 0, b.length]];
  for (const ranges of pending) {
    const [aStart, aEnd, bStart, bEnd] = ranges;
    const [i, j, size] = longestBlock(ranges);
    matched += size;
    if (size > 0) pending.push([aStart, i, bStart, j], [i + size, aEnd, j + size, bEnd]);
  }
  return (2 * matched) / (a.length + b.length);
}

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

export function normaliseText(
  text: string,
  options: { ignore_blanks?: boolean; ignore_case: boolean },
): string {
  const spaced = options.ignore_blanks ? text.replaceAll(/\s+/g, " ").trim() : text;
  return options.ignore_case ? spaced.toLowerCase() : spaced;
}
