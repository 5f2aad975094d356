import { Desktop } from "@mishap/guest/desktop";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { EvaluatorInstallation } from "../../src/scoring/evaluators/installation.ts";
import { withEvaluators } from "../../src/scoring/evaluators/with-evaluators.ts";
import { SetupFailed } from "../../src/setup/setup-context.ts";

export const rule = (rules) => ({ type: "rule", rules });

/** A real desktop, OSWorld's real evaluators, and downloads that come from a map. */
export async function startScoringDesk(env = {}) {
  const evaluators = new EvaluatorInstallation(process.env);
  await evaluators.install(console.error);
  await using resources = new AsyncDisposableStack();
  const desktops = resources.use(await startTestDesktops(env));
  const lease = resources.use(await desktops.lease());
  const { signal } = new AbortController();
  const desktop = await Desktop.connect(lease, signal);
  const web = new Map();
  const downloads = {
    get: async (url) => web.get(url) ?? Promise.reject(new SetupFailed(`Cannot download ${url}: HTTP 404`)),
  };
  const { blobs, logger } = desktops;
  const context = { desktop, blobs, logger, signal, downloads, evaluators, savedOutput: new Map() };
  let count = 0;
  return Object.assign(resources.move(), {
    context,
    lease,
    python: `${evaluators.folder}/bin/python`,
    /** A getter of a new file on the guest. */
    async onGuest(name, content) {
      const dest = `${count++}-${name}`;
      await desktop.guest.upload(`/tmp/${dest}`, Buffer.from(content));
      return { type: "vm_file", path: `/tmp/${dest}`, dest };
    },
    /** A getter of a new download. */
    onWeb(name, content) {
      const dest = `${count++}-${name}`;
      web.set(`https://files.test/a b/é/${dest}`, Buffer.from(content));
      return { type: "cloud_file", path: `https://files.test/a b/é/${dest}`, dest };
    },
    /** What OSWorld's evaluators make of each check, in one process: a score, or why there is none. */
    theirs: (checks, limits?) =>
      withEvaluators({ folder: evaluators.folder, checks, limits }, context, async (score) => {
        const outcomes = [];
        for (const check of checks) outcomes.push(await score(check).catch((error) => error.message));
        return outcomes;
      }),
  });
}
