/** The package has no types. These are the functions that Mishap uses. */
declare module "jstat" {
  const jStat: {
    betaln(alpha: number, beta: number): number;
    beta: { inv(chance: number, alpha: number, beta: number): number };
    normal: { cdf(value: number, mean: number, deviation: number): number };
  };
  export default jStat;
}
