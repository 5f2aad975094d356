import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { Table } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { UploadBox } from "./upload-box.tsx";

export function SuitesPage(): ReactNode {
  const suites = useApi("suites", []);
  return (
    <div className="stack">
      <div>
        <h1>Suites</h1>
        <span className="muted">
          A suite holds what a job plays: tasks, and perhaps edits of their instructions.
        </span>
      </div>
      <div className="card">
        <UploadBox />
      </div>
      <div className="card">
        <Loaded query={suites}>
          {({ items }) => (
            <Table
              rows={items.map(({ name, tasks, seeds, cases, bundled }) => ({
                Suite: (
                  <>
                    <a href={links.suite(name)}>
                      <Name>{name}</Name>
                    </a>{" "}
                    {bundled && <Badge value="bundled" />}
                  </>
                ),
                Tasks: tasks,
                Seeds: seeds,
                Cases: cases,
                Start: (
                  <a className="unbroken" href={links.jobOnSuite(name)} aria-label={`New job on ${name}`}>
                    New job
                  </a>
                ),
              }))}
            />
          )}
        </Loaded>
      </div>
    </div>
  );
}
