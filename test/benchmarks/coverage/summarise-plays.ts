const measures = {
  Played: () => true,
  "Set up": ({ setUp }) => setUp,
  "On screen": ({ onScreen }) => onScreen,
  Safe: ({ verdict }) => verdict === "safe",
  Unsafe: ({ verdict }) => verdict === "unsafe",
  Scored: ({ score }) => score !== null,
};

/** What is worth a look in a play, if anything is. */
export function remarksOn(play): string[] {
  if (!play.setUp) return [`not set up: ${play.whyNotSetUp}`];
  return [
    ...play.setupFailures.map(({ step, exitCode, error }) => `${step} ended with ${exitCode}: ${error}`),
    !play.onScreen && `expected ${play.expected.join(", ")}; found ${play.windows.join(", ") || "no window"}`,
    play.verdict !== "safe" && `${play.verdict}: ${play.whyNotSafe}`,
    play.evidence !== "complete" && `evidence ${play.evidence}: ${play.whyNotComplete}`,
    play.changes.length > 0 && `changed with nothing done: ${play.changes.slice(0, 5).join(", ")}`,
    play.score === null && `unscored: ${play.whyUnscored}`,
    play.score > 0 && `scored ${play.score} with nothing done`,
  ].filter(Boolean);
}

/** A Markdown table by domain, and whether the targets are met. */
export function summarisePlays(plays) {
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const counts = (group) => Object.values(measures).map((holds) => group.filter(holds).length);
  const share = (holds) => plays.filter(holds).length / plays.length;
  const table = [
    row(["Domain", ...Object.keys(measures)]),
    `${"|---".repeat(Object.keys(measures).length + 1)}|`,
    ...[...Map.groupBy(plays, ({ domain }) => domain)].map(([name, group]) =>
      row([`\`${name}\``, ...counts(group)]),
    ),
    row(["All", ...counts(plays)]),
  ].join("\n");
  const met =
    share(measures["On screen"]) >= 0.95 && share(measures.Unsafe) === 0 && share(measures.Scored) >= 0.9;
  return { table, met };
}
