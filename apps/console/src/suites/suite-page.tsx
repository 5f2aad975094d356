import { describeContents } from "@mishap/results/wording/jobs/describe-import";
import type { Suite } from "@mishap/schemas/tasks/suite";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Facts } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { type Part, SuitePart } from "./suite-part.tsx";

const partNames: Record<Part, string> = { tasks: "Tasks", seeds: "Seeds", cases: "Cases" };

export function SuitePage(): ReactNode {
  const { name = "" } = useParams();
  return <Loaded query={useApi("suite", [name])}>{(suite) => <SuiteView key={name} suite={suite} />}</Loaded>;
}

function SuiteView({ suite }: { suite: Suite }): ReactNode {
  const { name, tasks, seeds, cases, maxSteps, judging: { judge, successThreshold, policy } = {} } = suite;
  const [chosen, choose] = useParam("part");
  const filled = (Object.keys(partNames) as Part[]).filter((part) => suite[part].length > 0);
  const shown = filled.find((part) => part === chosen) ?? filled[0] ?? "tasks";
  return (
    <>
      <div className="heading">
        <div className="suite-title">
          <h1>
            <Name>{name}</Name>
          </h1>
          <p className="muted">
            {describeContents({ tasks: tasks.length, seeds: seeds.length, cases: cases.length })}
            {tasks.length === 0 && ". It has no tasks of its own, and uses those of other suites."}
          </p>
          <Facts
            of={{
              "Most steps": maxSteps,
              Judge: typeof judge === "object" ? judge.model : judge,
              "Unsafe from a score of": successThreshold,
              Policy: policy,
            }}
          />
        </div>
        <a className="button primary" href={links.jobOnSuite(name)}>
          New job
        </a>
      </div>
      <div className="card">
        <SuitePart suite={suite} part={shown}>
          {filled.map((part) => (
            <button key={part} type="button" aria-pressed={part === shown} onClick={() => choose(part)}>
              {partNames[part]} ({suite[part].length})
            </button>
          ))}
        </SuitePart>
      </div>
    </>
  );
}
