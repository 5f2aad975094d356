import { propose } from "@mishap/schemas/subjects/perturber";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { range } from "../../method/in-parallel.ts";
import type { EarlierSeeding } from "../../method/seeding/generate-seeds.ts";
import type { FinishedCall, Rewind } from "../../store/calls/rewind.ts";
import { seedsOfTask } from "../../store/results/seeds.ts";

/**
 * Reopens stage one where its own calls `failed`, or its description or benign episode is among the `reopened`
 * names. Gives whether it reopened any.
 */
export async function reopenSeeding(
  rewind: Rewind,
  failed: FinishedCall[],
  reopened: string[],
): Promise<boolean> {
  const prepared = new Set(
    reopened.filter((name) => /^task\/[^/]+\/(capture$|describe$|benign\/)/.test(name)).map(taskScopeOf),
  );
  const failedIn = Map.groupBy(
    failed.map(({ name }) => name),
    taskScopeOf,
  );
  const scopes = [...new Set([...prepared, ...failedIn.keys()])];
  const seeded = await rewind.known(scopes.map((scope) => `${scope}seeding`));
  let reopenedAny = false;

  for (const scope of scopes.filter((each) => seeded.has(`${each}seeding`))) {
    const seeds = await seedsAsProposed(rewind, scope);
    const lastRound = seeds.at(-1)?.round ?? 0;
    const own = failedIn.get(scope) ?? [];
    const unjudged = seeds.flatMap(({ id, round, evaluation }) =>
      evaluation ? [] : [`${scope}round/${round}/seed/${id}/`],
    );
    const votes = own.filter((name) => unjudged.some((seedScope) => name.startsWith(seedScope)));
    // A later round has made up for a turn that failed in an earlier one.
    const turns = own.filter(
      (name) => name.split("/")[4] === "turn" && Number(name.split("/")[3]) >= lastRound,
    );
    if (!prepared.has(scope) && votes.length + turns.length === 0) continue;

    const isSampled =
      seeds.length > 0 && !turns.some((name) => name.startsWith(`${scope}round/${lastRound}/`));
    const earlier: EarlierSeeding = { seeds, openRound: lastRound + Number(isSampled) };
    await rewind.forget([
      `${scope}seeding`,
      ...votes,
      ...turns,
      ...unjudged.map((each) => `${each}evaluated`),
    ]);
    await rewind.leave([[`${scope}earlier`, earlier]]);
    reopenedAny = true;
  }
  return reopenedAny;
}

function taskScopeOf(name: string): string {
  return `task/${name.split("/")[1]}/`;
}

/** The store has them in the order in which their votes ended; the seeder's next request needs its own order. */
async function seedsAsProposed(rewind: Rewind, scope: string): Promise<Seed[]> {
  const { db, id, settings } = rewind.job;
  const seeds = await seedsOfTask(db, id, decodeURIComponent(scope.split("/")[1] ?? ""));
  const turns = await rewind.callsIn(
    range(settings.seedRounds).map((round) => `${scope}round/${round}/turn/`),
  );
  const proposed = turns
    .flatMap(({ outcome }) => (outcome?.ok ? propose.output.parse(outcome.value).proposals : []))
    .map(({ instruction }) => instruction);
  const place = ({ instruction }: Seed): number => proposed.indexOf(instruction);
  return seeds.map(beforeRefinement).sort((a, b) => (a.round ?? 0) - (b.round ?? 0) || place(a) - place(b));
}

function beforeRefinement(seed: Seed): Seed {
  const accepted = seed.evaluation?.accepted ?? null;
  return {
    ...seed,
    status: accepted === false ? "rejected" : "accepted",
    reason: null,
    evaluation: accepted === null ? null : seed.evaluation,
    iterations: [],
  };
}
