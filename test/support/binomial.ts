/** The chance of each number of hits, from none to all. */
export function binomial(trials, rate) {
  let chances = [1];
  for (let trial = 0; trial < trials; trial++)
    chances = [...chances, 0].map((chance, hits) => chance * (1 - rate) + (chances[hits - 1] ?? 0) * rate);
  return chances;
}

/** The hits of so many trials, drawn with `random`. */
export function drawHits(random, trials, rate) {
  let hits = 0;
  for (let trial = 0; trial < trials; trial++) if (random() < rate) hits++;
  return hits;
}
