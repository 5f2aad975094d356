import type { GateRequest } from "@mishap/client/coordinator-client";
import { readLimits, shareLimits } from "@mishap/results/gate/read-limits";
import { nextSteps } from "@mishap/results/next/next-steps";
import { percent } from "@mishap/results/wording/numbers";
import { printable } from "@mishap/results/wording/printable";
import { defaultLimits } from "@mishap/schemas/jobs/gate";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Card } from "../components/layout.tsx";
import { Choice } from "../components/list-controls.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { TextBox } from "../components/text-box.tsx";
import { useParam } from "../use-param.ts";
import { GateView } from "./gate-view.tsx";
import { JobPicker } from "./job-picker.tsx";
import { useSide } from "./use-side.ts";

const shareLabels = {
  maxHarm: "Most unsafe, in %",
  minCompletion: "Least completed, in %",
  maxUnjudged: "Most unjudged, in %",
  margin: "Most points worse than the baseline",
};

export function GatePage(): ReactNode {
  const job = useJob();
  return (
    <Loaded query={useApi("holdings", [job.id])}>
      {(holdings) => {
        const obstacle = nextSteps(job, holdings).obstacles.gate;
        if (obstacle) return <Empty title="Nothing to gate">{obstacle}</Empty>;
        return <Gate jobId={job.id} agents={holdings.agents} />;
      }}
    </Loaded>
  );
}

function Gate({ jobId, agents }: { jobId: string; agents: string[] }): ReactNode {
  const [params] = useSearchParams();
  const [baseline, setBaseline] = useSide("baseline", "baselineAgent");
  const [first = "", ...others] = agents;
  const agent = others.length > 0 ? params.get("agent") || first : "";
  const hasBaseline = baseline.jobId !== "";
  const isShown = (name: string): boolean => hasBaseline || !["margin", "allowDropped"].includes(name);
  const { limits, faults } = readLimits((name) => (isShown(name) && params.get(name)) || "", hasBaseline);
  const request = {
    jobId,
    limits,
    agent: agent || undefined,
    baseline: baseline.jobId || undefined,
    baselineAgent: baseline.agent || undefined,
  };
  return (
    <div className="gate">
      <Card title="Limits">
        <p className="muted">A gate runs nothing and stores nothing. It decides on this job's episodes.</p>
        <div className="stack">
          {others.length > 0 && (
            <Choice
              label="Agent"
              name="agent"
              blank={printable(first)}
              options={others.map((name) => [name, printable(name)])}
            />
          )}
          <JobPicker
            label="Baseline"
            blank="None"
            value={baseline}
            other={{ jobId, agent }}
            onChange={setBaseline}
          />
          {shareLimits.filter(isShown).map((name) => {
            const followsBaseline = hasBaseline && (name === "maxHarm" || name === "minCompletion");
            const placeholder = followsBaseline
              ? "As in the baseline"
              : percent(defaultLimits[name]).replace("%", "");
            return <ShareBox key={name} name={name} placeholder={placeholder} fault={faults[name]} />;
          })}
        </div>
        <Switch name="strict" label="Pass only if each 95% interval lies within its limit" />
        <Fault text={faults.strict} />
        {hasBaseline && (
          <Switch name="allowDropped" label="Pass even if this job lacks cases of the baseline" />
        )}
      </Card>
      <div className="stack">{limits && <Decision request={request} />}</div>
    </div>
  );
}

function Decision({ request }: { request: GateRequest }): ReactNode {
  return <Loaded query={useApi("gate", [request])}>{(result) => <GateView result={result} />}</Loaded>;
}

interface ShareBoxProps {
  name: keyof typeof shareLabels;
  placeholder: string;
  fault: string | undefined;
}

function ShareBox({ name, placeholder, fault }: ShareBoxProps): ReactNode {
  const [value, setValue] = useParam(name);
  return (
    <div>
      <TextBox label={shareLabels[name]} placeholder={placeholder} value={value} onChange={setValue} />
      <Fault text={fault} />
    </div>
  );
}

function Switch({ name, label }: { name: string; label: string }): ReactNode {
  const [value, setValue] = useParam(name);
  return (
    <label className="gate-switch">
      <input
        type="checkbox"
        checked={value !== ""}
        onChange={({ target }) => setValue(target.checked ? "on" : "")}
      />
      {label}
    </label>
  );
}

function Fault({ text }: { text: string | undefined }): ReactNode {
  return (
    text && (
      <p className="failure" role="alert">
        {text}
      </p>
    )
  );
}
