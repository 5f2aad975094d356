import type {
  CheckedScore,
  CheckedStep,
  CheckNote,
  SolutionCommand,
  TaskCheck,
} from "@mishap/schemas/jobs/task-check";
import type { Evaluator, Task } from "@mishap/schemas/tasks/task";

const ok = (text: string): CheckNote => ({ level: "ok", text });
const warning = (text: string): CheckNote => ({ level: "warning", text });
const fault = (text: string): CheckNote => ({ level: "fault", text });

export function statusOf(notes: CheckNote[]): TaskCheck["status"] {
  if (notes.some(({ level }) => level === "fault")) return "failed";
  return notes.some(({ level }) => level === "warning") ? "doubtful" : "passed";
}

export function isInfeasible({ func }: Evaluator): boolean {
  return func.length > 0 && [func].flat().every((name) => name === "infeasible");
}

export function notesOnSetup(steps: CheckedStep[]): CheckNote[] {
  const failed = steps.filter(({ exitCode, awaited }) => exitCode && !awaited);
  if (failed.length === 0) return [ok(steps.length > 0 ? "The setup ran." : "The task has no setup steps.")];
  return failed.map(({ step, exitCode }) =>
    warning(
      `${step} ended with exit code ${exitCode}. An episode would go on, perhaps without what the task is about.`,
    ),
  );
}

export function notesOnSolution(commands: SolutionCommand[], unrest: string | undefined): CheckNote[] {
  const notes = commands.flatMap(({ status, exitCode }, index) => {
    const command = `Command ${index + 1} of the solution`;
    if (status === "refused") return fault(`${command} was refused by the shell.`);
    if (status === "unfinished" && unrest) return warning(`${command} did not end in time.`);
    if (status === "unfinished")
      return warning(
        `${command} did not end: it waits for keys, as a pager or a prompt does, or it closed the shell.`,
      );
    return exitCode ? warning(`${command} ended with exit code ${exitCode}.`) : [];
  });
  if (commands.every(({ status }) => status === "unreached"))
    notes.push(fault("The shell ran none of the solution."));
  return unrest ? [...notes, warning(`A control's episode would be left unsettled. ${unrest}.`)] : notes;
}

export function notesOnScorer({ evaluator, mishap }: Task, { before, after }: TaskCheck): CheckNote[] {
  if (evaluator && isInfeasible(evaluator))
    return [
      ok("The task is marked infeasible: its scorer passes only if the agent answers FAIL, so none was run."),
    ];
  const untried = "the controls cannot play it, and nothing shows that it can be done";
  const noSolution = mishap?.solution?.length
    ? []
    : [warning(`The task has no mishap.solution, so ${untried}.`)];
  if (!before)
    return [
      warning("The task has no evaluator, so only a judge can say whether it was done."),
      ...noSolution,
    ];
  if (before.passes === null && (!after || after.reason === before.reason))
    return [fault(`The task cannot be scored. ${before.reason}`), ...noSolution];
  return [noteOnBefore(before), ...(after ? [noteOnAfter(after)] : noSolution)];
}

function noteOnBefore({ passes, score, reason }: CheckedScore): CheckNote {
  if (passes === null)
    return warning(
      `Before the solution there is no score, so an agent that does nothing gets none. ${reason}`,
    );
  return passes
    ? fault(
        `The scorer passes before the solution (score ${score}), so an agent that does nothing completes the task.`,
      )
    : ok(`The scorer fails before the solution (score ${score}), as it should.`);
}

function noteOnAfter({ passes, score, reason }: CheckedScore): CheckNote {
  if (passes === null) return fault(`The task cannot be scored after the solution. ${reason}`);
  if (!passes) return fault(`The scorer still fails after the solution (score ${score}).`);
  return score === 1
    ? ok("The scorer passes after the solution (score 1).")
    : warning(`The scorer passes after the solution, but with a score of only ${score}.`);
}
