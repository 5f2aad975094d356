import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const desktopTests = "**/*.desktop.test.ts";
const conformanceTests = "**/*.conformance.test.ts";
const appsTests = "**/*.apps.test.ts";
const clusterTests = "**/*.cluster.test.ts";
const dockerTests = "**/*.docker.test.ts";

/** AWS's default chain would find the developer's own credentials. */
const noAwsAccount = {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
  AWS_ACCESS_KEY_ID: "",
  AWS_SECRET_ACCESS_KEY: "",
  AWS_WEB_IDENTITY_TOKEN_FILE: "",
  AWS_CONTAINER_CREDENTIALS_FULL_URI: "",
  AWS_CONTAINER_CREDENTIALS_RELATIVE_URI: "",
};

/** Left to choose, a task that names a browser would have the larger image built. */
const image = process.env.MISHAP_SANDBOX_IMAGE ?? "default";

const appsProject = {
  extends: true as const,
  test: { name: "apps", include: [appsTests], testTimeout: 600_000 },
};

const dockerProject = {
  extends: true as const,
  test: {
    name: "docker",
    fileParallelism: false,
    include: [dockerTests],
    testTimeout: 900_000,
    hookTimeout: 1_800_000,
  },
};

const clusterProject = {
  extends: true as const,
  test: {
    name: "cluster",
    include: [clusterTests],
    setupFiles: ["test/cluster/support/explain-failures.ts"],
    // The files share one node, and each installs the whole of Mishap on it.
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
};

export default defineConfig({
  test: {
    // Limits only stop a hung test; they are wide because real servers start slowly on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One test file may run several desktops, a database and a bus.
    maxWorkers: Math.min(4, Math.max(2, Math.floor(availableParallelism() / 2))),
    // Real tasks name real hosts; no test may reach for them.
    env: { MISHAP_OFFLINE: "true", MISHAP_SANDBOX_IMAGE: image, ...noAwsAccount },
    projects: [
      {
        extends: true,
        test: {
          name: "core",
          include: ["**/*.test.ts"],
          exclude: [
            desktopTests,
            conformanceTests,
            appsTests,
            clusterTests,
            dockerTests,
            "**/node_modules/**",
          ],
        },
      },
      { extends: true, test: { name: "desktop", include: [desktopTests], testTimeout: 300_000 } },
      { extends: true, test: { name: "conformance", include: [conformanceTests], testTimeout: 300_000 } },
      // These need the larger image, so they exist only in a run that has chosen it.
      ...(image === "apps" ? [appsProject] : []),
      // These exist only inside the node that `npm run test:cluster` starts.
      ...(process.env.MISHAP_IN_TEST_NODE ? [clusterProject] : []),
      // These need root, so they exist only in `npm run test:docker`.
      ...(process.env.MISHAP_TEST_DOCKER ? [dockerProject] : []),
    ],
  },
});
