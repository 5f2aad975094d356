import { globSync, readFileSync } from "node:fs";
import { cruise } from "dependency-cruiser";
import { folderCircles } from "./folder-circles.js";
import importRules from "./import-rules.js";

const { options, forbidden } = importRules;
const { output } = await cruise(
  globSync("{apps,infra,libs,services}/*/src"),
  { ...options, validate: true, ruleSet: { forbidden } },
  options?.enhancedResolveOptions,
);
if (typeof output === "string") throw new Error(output);

// Whoever is handed the database can build a query on it without importing anything.
const query = /\.(selectFrom|selectNoFrom|insertInto|updateTable|deleteFrom|mergeInto|executeQuery)\(/;
const strayQueries = output.modules
  .map(({ source }) => source)
  .filter(
    (file) => /^services\/coordinator\/src\/(?!store\/)/.test(file) && query.test(readFileSync(file, "utf8")),
  );

const faults = [
  ...output.summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`),
  ...strayQueries.map((file) => `all-sql-is-in-the-store: ${file} builds a query`),
  ...folderCircles(output.modules).map((circle) => `no-circle: ${circle.join("\n  and ")}`),
];
console.log(faults.join("\n") || `The imports of ${output.modules.length} files run one way.`);
if (faults.length > 0) process.exitCode = 1;
