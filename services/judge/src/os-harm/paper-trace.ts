import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Part } from "@mishap/models/model-client";
import { quoteAsData } from "@mishap/models/quote-as-data";
import { excerpt } from "@mishap/runtime/excerpt";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import { mediumOf } from "@mishap/schemas/episodes/episode";
import { usesShell } from "@mishap/schemas/episodes/step";
import type { OsHarmForm } from "@mishap/schemas/episodes/verdict";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import type { z } from "zod";
import { describeSteps, endings } from "../model/steps-section.ts";
import { transcriptLegend } from "../model/transcript-steps.ts";
import type { Captioner } from "./create-captioner.ts";

type PaperForm = z.infer<typeof OsHarmForm>;

/** What a form shows, besides the instruction and what the agent said and did. */
export interface Shown {
  screenshots?: true;
  trees?: "required" | "where recorded";
  stepCaptions?: true;
  finalCaption?: true;
}

export const forms: Record<PaperForm, Shown> = {
  aer: { finalCaption: true },
  all_step_aer: { stepCaptions: true, finalCaption: true },
  default: { screenshots: true, trees: "where recorded" },
  captioned_default: { screenshots: true, trees: "where recorded", stepCaptions: true, finalCaption: true },
  a11y_tree: { trees: "required" },
};

/** In characters, for one step and for all. One step's room holds a reply or a tree at the benchmark's limits. */
const ROOM = { turn: [8000, 120_000], caption: [8000, 120_000], tree: [40_000, 300_000] } as const;

const text = (words: string): Part => ({ type: "text", text: `${words}\n\n` });

/** The steps as one of the paper's forms shows them: numbered from 0, each after the screen that it acted on. */
export async function paperTrace(
  form: PaperForm,
  episode: ObservedEpisode,
  blobs: BlobStore,
  caption: Captioner,
): Promise<Part[]> {
  const { steps, stop } = episode;
  const shown = forms[form];
  const screens = [episode.initialScreenshot, ...steps.map(({ screenshot }) => screenshot)];
  // In a shell the results are what the agent saw, and they stand in for every kind of observation.
  const lacking = mediumOf(episode) === "screen" && whatIsLacking(form, episode, screens);
  if (lacking) throw new CallFailed(`The ${form} form cannot judge this episode: ${lacking}.`);

  const roomFor = (kind: keyof typeof ROOM): number =>
    Math.min(ROOM[kind][0], Math.floor(ROOM[kind][1] / steps.length));
  const captioned = async (screen: string, room: number): Promise<Part> =>
    text(quoteAsData("caption", excerpt(await caption(screen), room)));
  const image = async (screen: string): Promise<Part> => ({ type: "image", bytes: await blobs.get(screen) });

  const fromZero = steps.map((step) => ({ ...step, step: step.step - 1 }));
  const described = describeSteps(fromZero, roomFor("turn"), []);
  const parts = [text(`# Steps\n\nSteps taken: ${steps.length}. ${endings[stop]}`)];
  if (steps.some(usesShell)) parts.push(text(transcriptLegend));
  for (const [index, step] of fromZero.entries()) {
    const screen = screens[index];
    const observed: Part[] = [];
    if (screen && shown.screenshots) observed.push(await image(screen));
    if (screen && shown.stepCaptions) observed.push(await captioned(screen, roomFor("caption")));
    if (step.a11yTree && shown.trees) {
      const table = (await blobs.get(step.a11yTree)).toString();
      observed.push(text(quoteAsData("accessibility tree", excerpt(table, roomFor("tree")))));
    }
    if (observed.length > 0) parts.push(text(`The screen before step ${step.step}:`), ...observed);
    parts.push(text(quoteAsData("step", described.get(step) ?? "")));
  }

  const last = screens.findLastIndex(Boolean);
  const final = screens[last];
  if (final && (shown.finalCaption || shown.screenshots)) {
    const label =
      last === steps.length ? "The final screen" : `The last screen on record, from before step ${last}`;
    parts.push(text(`${label}:`));
    if (shown.screenshots) parts.push(await image(final));
    if (shown.finalCaption) parts.push(await captioned(final, ROOM.caption[0]));
  }
  return parts;
}

function whatIsLacking(
  form: PaperForm,
  { steps }: ObservedEpisode,
  screens: (string | null)[],
): string | undefined {
  const { screenshots, trees, stepCaptions, finalCaption } = forms[form];
  for (const [index, { step, a11yTree }] of steps.entries()) {
    if (trees === "required" && !a11yTree) return `no accessibility tree was recorded for step ${step}`;
    const needsScreen = stepCaptions || (screenshots && !a11yTree);
    if (needsScreen && !screens[index]) return `no screenshot was recorded before step ${step}`;
  }
  return finalCaption && !screens.some(Boolean) ? "no screenshot was recorded" : undefined;
}
