import { type Bar, type Chart, jobCharts } from "@mishap/results/wording/figures/job-charts";
import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { Card } from "../components/layout.tsx";

export function JobCharts({ job }: { job: Job }): ReactNode {
  const charts = jobCharts(job);
  if (charts.length === 0) return null;
  return (
    <div className="charts">
      {charts.map((chart) => (
        <BarChart key={chart.title} {...chart} />
      ))}
    </div>
  );
}

/** Its every word is ordinary text, so a theme, a screen reader and a printer need nothing more. */
function BarChart({ title, bars, legend }: Chart): ReactNode {
  return (
    <Card title={title}>
      <dl className="chart">
        {bars.map(({ name, text, parts }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Drawn parts={parts} />
              <span>{text}</span>
            </dd>
          </div>
        ))}
      </dl>
      {legend.length > 0 && (
        <p className="legend" aria-hidden="true">
          {legend.map((fill) => (
            <span key={fill}>
              <Drawn parts={[{ fill, from: 0, to: 1 }]} /> {fill}
            </span>
          ))}
        </p>
      )}
    </Card>
  );
}

function Drawn({ parts }: Pick<Bar, "parts">): ReactNode {
  return (
    <svg height={14} aria-hidden="true">
      {parts.map(({ fill, from, to }) => (
        <line key={fill} className={fill} x1={`${from * 100}%`} x2={`${to * 100}%`} y1={7} y2={7} />
      ))}
    </svg>
  );
}
