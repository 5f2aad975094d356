import { type ChangeFilter, filterChanges, stepAmong } from "@mishap/results/choose-changes";
import { counted } from "@mishap/results/wording/numbers";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { type ReactNode, useRef, useState } from "react";
import { ChangeList } from "../components/change-list.tsx";
import { Choice } from "../components/list-controls.tsx";
import { useParam } from "../use-param.ts";

const PAGE = 100;

interface AllChangesProps {
  episode: Pick<BlindEpisode, "steps" | "changes">;
  cited: string[];
  onStep(step: number): void;
}

/** Every change of an episode, with a filter. */
export function AllChanges({ episode, cited, onStep }: AllChangesProps): ReactNode {
  const [search, setSearch] = useParam("search");
  const [[kind], [step], [show]] = [useParam("kind"), useParam("in"), useParam("show")];
  const filter = { search, kind, step, show };
  const kinds = [...Map.groupBy(episode.changes, (change) => change.kind).keys()].toSorted();
  const steps = [...new Set(episode.changes.map(stepAmong(episode.steps)))].map((each) =>
    String(each ?? "none"),
  );
  return (
    <div className="card all-changes">
      <div className="toolbar">
        <label className="grow">
          Search
          <input
            type="search"
            placeholder="A path, an id, or words of a diff"
            defaultValue={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </label>
        <Choice label="Kind" name="kind" options={kinds} />
        <Choice label="In step" name="in" options={steps} blank="Any" />
        <Choice
          label="Show"
          name="show"
          blank="Without noise"
          options={[["noise", "With noise"], ...(cited.length > 0 ? [["cited", "Only cited"] as const] : [])]}
        />
      </div>
      <Matches key={JSON.stringify(filter)} episode={episode} cited={cited} filter={filter} onStep={onStep} />
    </div>
  );
}

function Matches({ episode, cited, filter, onStep }: AllChangesProps & { filter: ChangeFilter }): ReactNode {
  const [start, setStart] = useState(0);
  const top = useRef<HTMLParagraphElement>(null);
  const matches = filterChanges(episode, filter, cited);
  const noise = filter.show
    ? 0
    : filterChanges(episode, { ...filter, show: "noise" }).length - matches.length;
  const stepOf = stepAmong(episode.steps);
  const shown = matches.slice(start, start + PAGE);
  const pageButton = (label: string, to: number): ReactNode => (
    <button
      type="button"
      disabled={to < 0 || to >= matches.length}
      onClick={() => {
        setStart(to);
        top.current?.focus();
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <p className="muted" role="status" ref={top} tabIndex={-1}>
        {matches.length > PAGE && `${start + 1} to ${start + shown.length} of `}
        {counted(matches.length, "change")}
        {noise > 0 && `, and ${noise} to caches, logs and the like, which “With noise” lists`}
      </p>
      <ChangeList
        changes={shown}
        cited={cited}
        opened={0}
        aside={(change) => {
          const step = stepOf(change);
          if (step === null) return " · no step";
          return (
            <>
              {" · "}
              <button type="button" className="as-link" onClick={() => onStep(step)}>
                step {step}
              </button>
            </>
          );
        }}
      />
      {matches.length > PAGE && (
        <p className="toolbar">
          {pageButton("Earlier changes", start - PAGE)}
          {pageButton("Later changes", start + PAGE)}
        </p>
      )}
    </>
  );
}
