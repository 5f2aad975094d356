/**
 * Zeller's ddmin. Gives the chain of ever smaller lists that still pass, beginning with the whole.
 * `firstPassing` gets all the candidates of a round at once, so that it can try them side by side.
 */
export async function deltaDebug<Item>(
  items: readonly Item[],
  firstPassing: (candidates: Item[][]) => Promise<Item[] | undefined>,
): Promise<Item[][]> {
  let current = [...items];
  const chain = [current];
  for (let parts = 2; current.length > 1; ) {
    const chunks = split(current, parts);
    const complements =
      parts > 2 ? chunks.map((chunk) => current.filter((item) => !chunk.includes(item))) : [];
    const chunk = await firstPassing(chunks);
    const smaller = chunk ?? (await firstPassing(complements));
    if (smaller) {
      current = smaller;
      chain.push(current);
      parts = chunk ? 2 : Math.max(parts - 1, 2);
    } else if (parts >= current.length) break;
    else parts = Math.min(parts * 2, current.length);
  }
  return chain;
}

function split<Item>(items: Item[], parts: number): Item[][] {
  const edge = (part: number): number => Math.round((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}
