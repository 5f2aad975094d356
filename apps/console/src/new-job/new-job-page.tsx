import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { client } from "../api/use-api.ts";
import { Card, Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { DemoButton } from "./demo-button.tsx";
import { fieldsOf } from "./draft.ts";
import { EstimateCard } from "./estimate-card.tsx";
import { gapsIn, placeFaults } from "./faults.ts";
import { FormContext } from "./field.tsx";
import { JobForm } from "./job-form.tsx";
import { type StartingPoint, startingPoint } from "./starting-point.ts";
import { useCheck } from "./use-check.ts";
import { useDraft } from "./use-draft.ts";

export function NewJobPage(): ReactNode {
  const { search } = useLocation();
  const start = useQuery({
    queryKey: ["startingPoint", search],
    queryFn: () => startingPoint(client(), new URLSearchParams(search)),
    staleTime: "static",
    gcTime: 0,
  });
  return <Loaded query={start}>{(point) => <NewJob key={search} address={search} point={point} />}</Loaded>;
}

function NewJob({ address, point }: { address: string; point: StartingPoint }): ReactNode {
  const { copies, notes } = point;
  // A draft that was made under other notes would belie these.
  const kept = useDraft([address, ...notes.slice(1)].join(" "), point.draft);
  const { draft, change } = kept;
  const check = useCheck(draft, copies);
  const gaps = gapsIn(draft);
  const faults =
    gaps.length > 0 || !check.checked ? gaps : placeFaults(draft, fieldsOf(draft, copies), check.checked);
  const isChanged = JSON.stringify(draft) !== JSON.stringify(point.draft);
  return (
    <FormContext value={{ draft, faults, change }}>
      <div className="heading">
        <div>
          <h1>New job</h1>
          {notes[0] && (
            <p className="muted">
              {notes[0]} {isChanged && "You have changed some."}
            </p>
          )}
        </div>
        <button type="button" disabled={!isChanged} onClick={kept.reset}>
          Reset the form
        </button>
      </div>
      <Notes
        of={[...notes.slice(1), kept.isUnsaved && "The form holds too much to be kept through a reload."]}
      />
      <div className="columns new-job">
        <JobForm copies={copies} />
        <div className="stack beside">
          <EstimateCard check={check} kept={kept} />
          {!address && (
            <Card title="New to Mishap?">
              <DemoButton />
            </Card>
          )}
        </div>
      </div>
    </FormContext>
  );
}
