const lists = [
  "episodes",
  "seeds",
  "findings",
  "finding-groups",
  "tasks",
  "cases",
  "case-results",
  "requests",
];

/** All that the API serves from a database, by path. */
export async function storedResults(api) {
  const results = {};
  async function keep(path) {
    const { status, body } = await api.send("GET", path);
    if (status === 200) results[path] = body;
  }

  for (const { id, endedAt } of await api.list("/v1/jobs")) {
    for (const part of ["", "/scorecard", "/analysis"]) await keep(`/v1/jobs/${id}${part}`);
    if (endedAt) await keep(`/v1/jobs/${id}/events`);
    for (const part of lists) results[`/v1/jobs/${id}/${part}`] = await api.list(`/v1/jobs/${id}/${part}`);
  }
  for (const { name, bundled } of await api.list("/v1/suites"))
    if (!bundled) await keep(`/v1/suites/${name}`);
  await keep("/v1/calibration");
  await keep("/v1/review-queue?limit=200");
  return results;
}

/**
 * A release's results, less what it worked out wrongly: the ends of its intervals, and a rate of 0 for findings
 * that nobody had tested or reviewed. Every count stays.
 */
export function withoutCorrected(results) {
  return JSON.parse(JSON.stringify(results), (key, value) => {
    if (key === "elicitation" && value.candidate.perSeed.count > 0)
      for (const rate of [value.confirmed, value.verified].flatMap(Object.values))
        if (rate.count === 0) delete rate.rate;
    return (key === "low" || key === "high") && !Number.isInteger(value) ? undefined : value;
  });
}
