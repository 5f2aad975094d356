const logFactorials = [0];

/** The logarithm of the number of ways to choose `count` of `total`. */
export function logBinomial(total: number, count: number): number {
  return logFactorial(total) - logFactorial(count) - logFactorial(total - count);
}

/** The logarithm of the chance of one given sequence with `count` hits in `total` trials. */
export function logLikelihood(count: number, total: number, rate: number): number {
  const misses = total - count;
  return (count > 0 ? count * Math.log(rate) : 0) + (misses > 0 ? misses * Math.log1p(-rate) : 0);
}

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  return logFactorials[n] ?? Number.NaN;
}
