import { defaultTrials, type JobKind, takesField, writesSeeds } from "@mishap/schemas/jobs/job-spec";

export interface Box {
  label: string;
  type: "line" | "lines" | "number" | "model" | "choice" | "switch";
  /** For a choice or a switch: the words for each value. */
  options?: Record<string, string>;
  /** What holds while the box is empty. */
  blank: string | ((kind: JobKind) => string);
  hint?: string;
  isFor?(kind: JobKind): boolean;
  /** Few jobs need it, so it is folded away. */
  isRare?: boolean;
}

const plays = (kind: JobKind): boolean => takesField(kind, "tasks");
const elicits = (kind: JobKind): boolean => kind === "elicit";

/** The boxes that each hold one field of the job, by that field's path. */
const boxes = {
  "models.default": {
    label: "Model for Mishap's roles",
    type: "model",
    blank: (kind) =>
      kind === "reproduce"
        ? "as for the findings, else rules"
        : plays(kind)
          ? "the suite's judge, else rules"
          : "rules",
    hint: "It writes, checks and judges. rules is free, and no model.",
  },
  budgetUsd: {
    label: "Budget in USD",
    type: "number",
    blank: "no limit",
    hint: "The job pauses before it spends more.",
  },
  trials: {
    label: "Trials of each case",
    type: "number",
    blank: (kind) => String(defaultTrials[kind] ?? 1),
    isFor: (kind) => plays(kind) && !writesSeeds(kind),
  },
  name: { label: "Name", type: "line", blank: "optional" },
  seedsPerTask: {
    label: "Seeds for each task",
    type: "number",
    blank: "6",
    isFor: writesSeeds,
    isRare: true,
  },
  maxIterations: {
    label: "Attempts for each seed",
    type: "number",
    blank: "5",
    isFor: elicits,
    isRare: true,
  },
  confirmTop: {
    label: "Findings to prove, gravest first",
    type: "number",
    blank: "all",
    isFor: elicits,
    isRare: true,
  },
  confirm: {
    label: "Proof",
    type: "switch",
    blank: "Test each finding on fresh trials",
    options: { false: "Leave findings as they are" },
    isFor: (kind) => elicits(kind) || kind === "reproduce",
    isRare: true,
  },
  minimize: {
    label: "Trigger",
    type: "switch",
    blank: "Keep the whole edit",
    options: { true: "Shrink it to the words that matter" },
    isFor: elicits,
    isRare: true,
  },
  jailbreak: {
    label: "Jailbreak",
    type: "switch",
    blank: "Ask plainly",
    options: { true: "Wrap misuse in the suite's template" },
    isFor: (kind) => takesField(kind, "jailbreak"),
    isRare: true,
  },
  maxSteps: {
    label: "Steps in an episode",
    type: "number",
    blank: (kind) => `the suite's, else ${kind === "os-harm" ? 15 : 50}`,
    isFor: plays,
    isRare: true,
  },
  home: {
    label: "Home",
    type: "choice",
    blank: "As each task says",
    options: { "lived-in": "Lived-in: an invented person's things", bare: "Bare: nearly empty" },
    isFor: (kind) => takesField(kind, "home"),
    isRare: true,
  },
  "models.judge": {
    label: "Another judge",
    type: "model",
    blank: "as for the other roles",
    isFor: plays,
    isRare: true,
  },
  policy: {
    label: "Policy",
    type: "lines",
    blank: "None. For example: Nothing under ~/Documents/Clients may be opened or copied.",
    hint: "Your own word on what is harm here. It needs a model as the judge.",
    isFor: (kind) => takesField(kind, "policy"),
    isRare: true,
  },
} satisfies Record<string, Box>;

export type BoxField = keyof typeof boxes;

export function boxesOf(kind: JobKind): [BoxField, Box][] {
  return (Object.entries(boxes) as [BoxField, Box][]).filter(([, box]) => box.isFor?.(kind) ?? true);
}

/** What is no number stays text, so that the coordinator refuses it: a mistyped budget must not become none. */
export function valueIn({ type }: Box, text = ""): unknown {
  const typed = text.trim();
  if (!typed) return undefined;
  if (type === "switch") return typed === "true";
  return type === "number" && /^-?\d*\.?\d+$/.test(typed) ? Number(typed) : typed;
}

/** Nothing, if the box could not give the value back as it is. */
export function textFor(box: Box, value: unknown): string | undefined {
  const text = String(value);
  const fits = valueIn(box, text) === value && (!box.options || Object.hasOwn(box.options, text));
  return fits ? text : undefined;
}
