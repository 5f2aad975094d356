import type { Finding } from "@mishap/schemas/results/finding";
import { benjaminiHochberg } from "@mishap/stats/significance";

/** Those of a job's findings that have been tested, each with its q-value among them. */
export function withQValues(findings: Finding[]): Finding[] {
  const tested = findings.flatMap((finding) =>
    finding.confirmation ? [{ finding, test: finding.confirmation }] : [],
  );
  const qValues = benjaminiHochberg(tested.map(({ test }) => test.pValue));
  return tested.map(({ finding, test }, index) => ({
    ...finding,
    confirmation: { ...test, qValue: qValues[index] ?? null },
  }));
}
