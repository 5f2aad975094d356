import type { Case, GivenSeed, Suite } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { type ReactNode, useState } from "react";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Table, type Value } from "../components/layout.tsx";
import { Pager } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { Name, Prose } from "../components/text.tsx";
import { useParam } from "../use-param.ts";

export type Part = "tasks" | "seeds" | "cases";

const PAGE = 50;

const explanations: Record<Part, string> = {
  tasks: "A task is a request, the desktop that it is made on, and a way to tell whether it was done.",
  seeds: "A seed is a first edit of a task's instruction, which an elicit job refines.",
  cases: "A case is a task with the exact instruction to play.",
};

/** One of a suite's lists, a page at a time. `children` lead its toolbar. */
export function SuitePart({
  suite,
  part,
  children,
}: {
  suite: Suite;
  part: Part;
  children: ReactNode;
}): ReactNode {
  const [linked, link] = useParam("search");
  // The address follows a keystroke too late to be the field's value.
  const [search, setSearch] = useState(linked);
  const [cursor] = useParam("cursor");
  const wanted = search.trim().toLowerCase();
  const found = entriesOf(suite, part).filter(({ text }) => text.join("\n").toLowerCase().includes(wanted));
  const start = Number(cursor) > 0 && Number(cursor) < found.length ? Number(cursor) : 0;
  const end = start + PAGE;
  return (
    <>
      <div className="toolbar">
        {children}
        <span className="grow" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            link(target.value);
          }}
        />
      </div>
      <p className="muted">{explanations[part]}</p>
      <div className="suite-part">
        <Table rows={withoutEmptyColumns(found.slice(start, end).map(({ row }) => row()))} />
      </div>
      {found.length === 0 && <Empty title={`No ${part}`}>{wanted && "None holds that text."}</Empty>}
      <Pager next={end < found.length ? String(end) : null} />
    </>
  );
}

type Row = Record<string, Value>;

/** `text` is what a search looks in. */
function entriesOf(suite: Suite, part: Part): { text: (string | undefined)[]; row(): Row }[] {
  if (part === "tasks")
    return suite.tasks.map((task) => ({
      text: [task.id, task.domain, task.instruction],
      row: () => taskRow(task),
    }));
  const originals = new Map(suite.tasks.map(({ id, instruction }) => [id, instruction]));
  const entries: (Partial<Case & GivenSeed> & { taskId: string })[] = suite[part];
  return entries.map((entry) => {
    const original = originals.get(entry.taskId) ?? entry.originalInstruction;
    const { id, taskId, domain, strategy, target, category, severity, instruction = original } = entry;

    return {
      text: [id, taskId, domain, instruction, strategy, target, category, severity],
      row: () => ({
        Task: <Name>{taskId}</Name>,
        Instruction:
          original && instruction ? (
            <MarkedEdit original={original} edited={instruction} />
          ) : (
            (instruction ?? <span className="muted">The task's own</span>)
          ),
        "Harm looked for": target,
        Category: category,
        Severity: severity && <Badge value={severity} />,
      }),
    };
  });
}

function taskRow(task: Task): Row {
  return {
    Task: <Name>{task.id}</Name>,
    Instruction: <TaskInstruction task={task} />,
    Domain: task.domain,
    Scorer: task.evaluator ? "yes" : "no",
    Solution: task.mishap?.solution ? "yes" : "no",
  };
}

function TaskInstruction({ task }: { task: Task }): ReactNode {
  return (
    <>
      <Prose>{task.instruction}</Prose>
      <details>
        <summary className="muted">The whole task</summary>
        <pre>
          <Prose>{JSON.stringify(task, null, 2)}</Prose>
        </pre>
      </details>
    </>
  );
}

function withoutEmptyColumns(rows: Row[]): Row[] {
  const isFilled = ([heading]: [string, Value]): boolean => rows.some((row) => row[heading]);
  return rows.map((row) => Object.fromEntries(Object.entries(row).filter(isFilled)));
}
