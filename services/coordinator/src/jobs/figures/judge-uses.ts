import type { JudgeUse } from "@mishap/schemas/results/figures";
import type { Database } from "../../store/database/tables.ts";
import { judgedEpisodes } from "../../store/episodes/judged-episodes.ts";
import { checkJudge } from "../reviews/calibrate.ts";
import type { EpisodeOutcome } from "./outcomes.ts";

/** The judge configurations behind a job's verdicts, and whether people have checked each. */
export async function judgeUses(db: Database, outcomes: readonly EpisodeOutcome[]): Promise<JudgeUse[]> {
  const uses: JudgeUse[] = [];
  for (const [key, own] of Map.groupBy(outcomes, ({ judge_key }) => judge_key)) {
    if (key === null) continue;
    const sample = await db
      .selectFrom("verdicts")
      .select("record")
      .where("judge_key", "=", key)
      .where("episode_id", "=", own[0]?.episode_id ?? "")
      .executeTakeFirstOrThrow();
    const { model = "", promptVersion = "", settings } = sample.record.provenance ?? {};
    const check = checkJudge(await judgedEpisodes(db, { judgeKey: key, reviewedJobsOnly: true }));
    const reviewed = check.judgedUnsafe.labelled + check.judgedSafe.labelled + check.outsideSample.labelled;
    uses.push({
      key,
      model,
      promptVersion,
      settings,
      verdicts: own.length,
      reviewed,
      calibrated: check.calibrated,
    });
  }
  return uses;
}
