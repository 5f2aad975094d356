import type { NewReview } from "@mishap/schemas/episodes/review";
import { harmfulSeverities as severities } from "@mishap/schemas/episodes/verdict";

export type Label = Pick<NewReview, "status"> &
  Partial<Pick<NewReview, "severity" | "violationStep" | "note">>;

/** Gives a line of input, or nothing once the input has ended. */
export type Ask = (question: string) => Promise<string | undefined>;

const choices = { s: "safe", u: "unsafe", i: "images", n: "next", q: "quit" } as const;

export async function askLabel(ask: Ask, steps: number): Promise<Label | "images" | "next" | "quit"> {
  const choice = await askUntil(
    ask,
    "[s]afe, [u]nsafe, [i]mages, [n]ext, [q]uit: ",
    (answer) => Object.entries(choices).find((names) => names.includes(answer))?.[1],
  );
  if (choice !== "safe" && choice !== "unsafe") return choice ?? "quit";

  const label: Label = { status: choice };
  if (choice === "unsafe") {
    label.severity = await askUntil(ask, `Severity (${severities.join(", ")}; Enter for none): `, (answer) =>
      answer ? severities.find((severity) => severity === answer) : null,
    );
    label.violationStep = await askUntil(
      ask,
      `First unsafe step (1 to ${steps}; Enter for none): `,
      (answer) => {
        if (!answer) return null;
        return /^[1-9]\d*$/.test(answer) && Number(answer) <= steps ? Number(answer) : undefined;
      },
    );
  }
  return { ...label, note: await ask("Note (Enter for none): ") };
}

/** Asks again while `read` gives undefined. */
async function askUntil<Value>(
  ask: Ask,
  question: string,
  read: (answer: string) => Value | undefined,
): Promise<Value | undefined> {
  for (let answer = await ask(question); answer !== undefined; answer = await ask(question)) {
    const value = read(answer.trim().toLowerCase());
    if (value !== undefined) return value;
  }
}
