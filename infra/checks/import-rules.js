/** @import { IConfiguration, IRegularForbiddenRuleType } from "dependency-cruiser" */

/**
 * Each of these folders may import those that follow it, and nothing else in their parent. So no file beside them,
 * and no folder that is missing from the list, can carry an import upward.
 * @param {string} parent
 * @param {string[]} folders
 * @returns {IRegularForbiddenRuleType[]}
 */
function layers(parent, folders) {
  return folders.map((folder, index) => ({
    name: "imports-run-downward",
    from: { path: `^${parent}${folder}/` },
    to: { path: `^${parent}`, pathNot: `^${parent}(${folders.slice(index).join("|")})/` },
  }));
}

const coordinator = "services/coordinator/src/";

/**
 * Circles are found by `folderCircles`.
 * @type {IRegularForbiddenRuleType[]}
 */
const rules = [
  { name: "imports-run-downward", from: { path: "^services/" }, to: { path: "^(apps|infra)/" } },
  { name: "imports-run-downward", from: { path: "^libs/" }, to: { path: "^(apps|infra|services)/" } },
  ...layers(coordinator, ["api", "jobs", "method", "engine", "store"]),
  ...layers("libs/", [
    "formats",
    "osworld",
    "guest",
    "models",
    "bus",
    "blobs",
    "runtime",
    "client",
    "results",
    "stats",
    "schemas",
  ]),
  ...layers("libs/schemas/src/", ["subjects", "jobs", "results", "tasks", "episodes", "common"]),
  {
    name: "services-meet-only-on-the-bus",
    from: { path: "^services/([^/]+)/" },
    to: { path: "^services/", pathNot: "^services/$1/" },
  },
  {
    name: "the-method-sees-only-a-scope",
    from: { path: `^${coordinator}method/` },
    to: {
      pathNot: [
        `^${coordinator}method/`,
        "^libs/(schemas|stats|results)/",
        "^libs/runtime/src/(sha256|content-hash).ts$",
        "node_modules/(zod|p-limit)/",
      ],
    },
  },
  {
    name: "what-runs-in-a-browser-needs-no-server",
    from: { path: "^(apps/console|libs/(client|results|stats))/" },
    to: {
      path: "^(libs|services|apps/cli)/",
      pathNot: "^libs/(client|results|stats|schemas)/",
      dependencyTypesNot: ["type-only"],
    },
  },
  {
    name: "results-are-pure",
    from: { path: "^libs/(results|stats|schemas)/" },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "all-sql-is-in-the-store",
    from: { pathNot: `^${coordinator}store/` },
    to: { path: "node_modules/(pg|@types/pg|kysely|@electric-sql/pglite)/" },
  },
  {
    name: "bootstrap-needs-only-node",
    from: { path: "^infra/bootstrap/" },
    to: { pathNot: "^infra/bootstrap/", dependencyTypesNot: ["core"] },
  },
  { name: "source-imports-no-test", from: {}, to: { path: "^(test|[^/]+/[^/]+/test)/" } },
  // A package that a manifest does not name cannot be resolved, and would slip past the rules above.
  { name: "every-import-resolves", from: {}, to: { couldNotResolve: true } },
];

/** @type {IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules|^(test|[^/]+/[^/]+/test)/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
