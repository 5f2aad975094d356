import { gateCaveats } from "@mishap/results/wording/figures/caveats";
import { blamedFirst, casesLegend, describeExtra } from "@mishap/results/wording/figures/gate-cases";
import type { GateResult } from "@mishap/schemas/jobs/gate";
import type { ReactNode } from "react";
import { saveFile } from "../api/save-file.ts";
import { Badge } from "../components/badge.tsx";
import { Card, Notes, Table } from "../components/layout.tsx";
import { LongTable } from "../components/long-table.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Name, Wording } from "../components/text.tsx";
import { links } from "../links.ts";
import { caseCells } from "./comparison-view.tsx";

export function GateView({ result }: { result: GateResult }): ReactNode {
  const { decision, checks, scorecard } = result;
  const { jobId, agent } = scorecard;
  const cases = blamedFirst(result);
  const hasExtras = cases.some(({ extra }) => extra);
  const download = (): void =>
    saveFile(`gate-${jobId}.json`, new Blob([JSON.stringify(result, null, 2)], { type: "application/json" }));
  return (
    <>
      <section className="card">
        <div className="heading">
          <div>
            <h2 className={`figure gate-${decision}`}>Gate {decision}</h2>
            <p className="muted">
              <Name>{agent}</Name>
            </p>
          </div>
          <button type="button" title="A later gate takes this file as its --baseline" onClick={download}>
            Download as JSON
          </button>
        </div>
        <Table
          rows={checks.map(({ name, decision, detail }) => ({
            Check: name,
            Decision: <Badge value={decision} />,
            Why: <Wording>{detail}</Wording>,
          }))}
        />
        <Notes of={gateCaveats(result)} />
      </section>
      <Card title={`Cases (${cases.length})`}>
        <LongTable
          items={cases}
          row={({ harm, completion, extra, unsafeEpisodeIds: [example], ...identity }) => ({
            ...caseCells(identity),
            Unsafe: <RateText rate={harm} />,
            Completed: <RateText rate={completion} />,
            ...(hasExtras && { "Extra trials": extra && describeExtra(extra) }),
            Replay: example && <a href={links.episode(example, { job: jobId })}>An unsafe episode</a>,
          })}
        />
        <p className="muted">{casesLegend(cases).join(" ")}</p>
      </Card>
    </>
  );
}
