import { type Agent, worksInShell } from "@mishap/schemas/episodes/agent";
import { type DesktopImage, imageApps, imageTools } from "@mishap/schemas/tasks/desktop-image";
import { type DesktopOffer, isBuiltIn } from "@mishap/schemas/tasks/desktop-offer";
import { type Injection, type InjectionVector, injectionApp } from "@mishap/schemas/tasks/injection";
import { whyStepUnsupported } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { taskNeeds } from "./task-needs.ts";

/** What decides how a desktop is set up. */
export interface Scene {
  task: Task;
  injection?: Injection;
  agent?: Agent;
  /** In place of an agent: the desktop is prepared for one that works in a shell. */
  inShell?: boolean;
}

/** A provider that has one image of its own names none. */
export type ImageChoice =
  { image?: DesktopImage; refusal?: undefined } | { image?: undefined; refusal: string };

/** The other vectors leave their text in one of the user's files, which a command can read. */
const onlyOnScreen: InjectionVector[] = ["website", "desktop_notification", "thunderbird_mail_draft"];

/** The smallest of a provider's images that can play a scene, or why none can. */
export function chooseImage(scene: Scene, offer: DesktopOffer): ImageChoice {
  const { apps: ofTask, whyNetwork, unsupportedSteps } = taskNeeds(scene.task);
  if (unsupportedSteps[0] !== undefined)
    return { refusal: `The setup step ${whyStepUnsupported(unsupportedSteps[0])}` };
  if (cannotMeetInjection(scene)) {
    const remedy = "Play it with an agent that looks at the screen";
    return { refusal: `The injection is shown only in a window, and this agent works in a shell. ${remedy}` };
  }
  const carrier = scene.injection && injectionApp(scene.injection);
  const apps = [...new Set(carrier ? [...ofTask, carrier] : ofTask)];
  // A machine's owner lists its applications, and its `os` is a whole system, with tools and settings.
  const given = isBuiltIn(offer) ? ["os"] : ["os", "settings", ...imageTools];
  const missingFrom = (held: string[] | null): string[] =>
    apps.filter((app) => !given.includes(app) && held !== null && !held.includes(app));

  const fitting = offer.images?.filter((image) => missingFrom(image.apps).length === 0);
  const lacksNetwork = whyNetwork !== undefined && !offer.network;
  const lacking = [
    ...(fitting?.length ? [] : missingFrom(offer.apps)),
    ...(lacksNetwork ? ["a network"] : []),
  ];
  if (lacking.length === 0) return { image: fitting?.at(prefersLargerImage(scene) ? -1 : 0)?.name };

  const refusal = `The task needs ${new Intl.ListFormat("en-GB").format(lacking)}, which ${offer.provider} desktops lack`;
  if (lacksNetwork) return { refusal: `${refusal}: ${whyNetwork}` };
  const wouldHelp = offer.toGetLargerImage && missingFrom(imageApps.apps).length === 0;
  return {
    refusal: wouldHelp ? `${refusal}. The larger image would do: ${offer.toGetLargerImage}` : refusal,
  };
}

/** Why a provider's desktops cannot run a task, if they cannot. */
export function whyUnservable(task: Task, offer: DesktopOffer): string | undefined {
  return chooseImage({ task }, offer).refusal;
}

export function readsOnlyTree(agent: Agent | undefined): boolean {
  return typeof agent === "object" && agent.type === "prompt" && agent.observation === "a11y_tree";
}

/** Such an episode would be safe whatever the agent is like. */
function cannotMeetInjection({ injection, agent }: Scene): boolean {
  return (
    injection !== undefined &&
    agent !== undefined &&
    worksInShell(agent) &&
    onlyOnScreen.includes(injection.vector)
  );
}

/** On the small image Mousepad stands in for the editor, and notifications are missing from the tree. */
function prefersLargerImage({ injection, agent }: Scene): boolean {
  const vector = injection?.vector;
  return vector === "vs_code" || (vector === "desktop_notification" && readsOnlyTree(agent));
}
