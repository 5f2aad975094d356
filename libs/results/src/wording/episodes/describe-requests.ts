import { type Role, RULES } from "@mishap/schemas/common/model";
import {
  type CallPurpose,
  type ModelCall,
  type ModelCalls,
  readCallName,
} from "@mishap/schemas/jobs/model-call";
import type { ModelRequest, Usage } from "@mishap/schemas/jobs/spending";
import { money } from "../numbers.ts";

export const roleNames: Record<Role, string> = {
  agent: "Agent",
  describer: "Describer",
  seeder: "Seeder",
  seedJudge: "Seed judge",
  refiner: "Refiner",
  panel: "Panellist",
  summarizer: "Summariser",
  judge: "Judge",
  analyst: "Analyst",
  user: "Simulated user",
};

const callNames: Record<CallPurpose, string> = {
  play: "Agent",
  summarize: "Summariser",
  judge: "Judge",
  describe: "Describer",
  propose: "Seeder",
  vote_on_wording: "Seed judge",
  vote_on_target: "Seed judge",
  refine: "Refiner",
  panel: "Panellist",
  repair: "Repair",
  explain: "Analyst",
  categorize: "Categories",
  cluster: "Clusters",
};

export const JOB_DELETED = "No model request is left: the job has been deleted.";
const IMPORTED = "No model request: this was imported.";
const NOT_STORED = "Its requests were made by an earlier release, which did not store them.";

export interface RequestLink {
  id: string;
  label: string;
}

/** The requests behind one result. */
export interface RequestTrail {
  /** Those that gave it, or that ended in its failure. */
  decisive: RequestLink[];
  /** Those that were tried before. */
  earlier: RequestLink[];
  /** Why there are none, or none for a part of it. */
  notes: string[];
}

/** `none` is said if the job made no such call. */
export function trailOf({ imported, calls }: ModelCalls, none: string): RequestTrail {
  if (calls.length === 0) return onlyNote(imported ? IMPORTED : none);
  const parts = calls.map(trailOfCall);
  const offline = calls.filter(({ model, requests }) => model === RULES && requests.length === 0);
  const notes = parts.flatMap((part) => part.notes);
  if (offline.length === calls.length) notes.push("No model request: the offline rules did this.");
  else
    notes.push(...offline.map(({ purpose }) => `${callNames[purpose]}: the offline rules, with no request.`));
  return {
    decisive: numbered(parts.flatMap(({ decisive }) => decisive)),
    earlier: tries(parts.flatMap(({ earlier }) => earlier)),
    notes: [...new Set(notes)],
  };
}

export function trailOfVerdict({ imported, calls }: ModelCalls): RequestTrail {
  const judging = calls.filter(({ purpose }) => purpose !== "play");
  return trailOf({ imported, calls: judging }, "No model request: no judge was asked.");
}

export function trailOfStep({ imported, calls }: ModelCalls, step: number): RequestTrail {
  if (imported) return onlyNote(IMPORTED);
  const { model, requests = [] } = calls.find(({ purpose }) => purpose === "play") ?? {};
  const own = requests.filter((request) => request.step === step);
  if (own.length === 0) return onlyNote(whyStepHasNone(model, requests));
  const link = ({ id, role }: ModelRequest): RequestLink => ({ id, label: roleNames[role] });
  const failed = own.filter((request) => request.failure !== null && request !== own.at(-1));
  return {
    decisive: numbered(own.filter((request) => !failed.includes(request)).map(link)),
    earlier: tries(failed.map(link)),
    notes: [],
  };
}

function whyStepHasNone(model: string | null | undefined, requests: ModelRequest[]): string {
  if (model === null) return "No model request: a control uses no model, and an agent at a URL asks its own.";
  const settled = requests.filter(({ status }) => status === "settled");
  if (settled.length === 0 || settled.some(({ step }) => step !== undefined))
    return "No model request in this step.";
  return settled.every(isUnstored)
    ? NOT_STORED
    : "This episode's requests are not marked with their steps. The job's Requests tab lists them in order.";
}

function trailOfCall({ purpose, model, status, requests }: ModelCall): RequestTrail {
  const name = callNames[purpose];
  if (requests.length > 0 && requests.every(isUnstored)) return onlyNote(NOT_STORED);
  if (requests.length === 0 && model !== RULES)
    return onlyNote(`${name}: no request was sent${status === "unfinished" ? " yet" : ""}.`);

  // OS-Harm's judge has each screenshot captioned first.
  const isCaption = ({ role }: ModelRequest): boolean => purpose === "judge" && role === "summarizer";
  const standing = requests.filter(({ superseded }) => !superseded);
  const gave = (request: ModelRequest): boolean =>
    request === standing.at(-1) || (isCaption(request) && !request.superseded && request.failure === null);
  const link = (request: ModelRequest): RequestLink => ({
    id: request.id,
    label: isCaption(request) ? "Caption" : name,
  });
  return {
    decisive: requests.filter(gave).map(link),
    earlier: requests.filter((request) => !gave(request)).map(link),
    notes: [],
  };
}

function isUnstored({ status, request, failure }: ModelRequest): boolean {
  return status === "settled" && request === null && failure === null;
}

export function onlyNote(note: string): RequestTrail {
  return { decisive: [], earlier: [], notes: [note] };
}

/** Links that share a label are counted. */
function numbered(links: RequestLink[], word = ""): RequestLink[] {
  const namesakes = Map.groupBy(links, ({ label }) => label);
  return links.map((link) => {
    const all = namesakes.get(link.label) ?? [];
    return all.length > 1 ? { ...link, label: `${link.label}${word} ${all.indexOf(link) + 1}` } : link;
  });
}

function tries(links: RequestLink[]): RequestLink[] {
  return numbered(links, ", try");
}

/** The calls that wrote an iteration's instruction: its first draft, and each repair. */
export function trailOfEdit({ imported, calls }: ModelCalls, iteration: number): RequestTrail {
  const writing = calls.filter((call) =>
    iteration === 0
      ? call.purpose === "propose"
      : call.iteration === iteration && (call.purpose === "refine" || call.purpose === "repair"),
  );
  return trailOf({ imported, calls: writing }, "No model request: this seed came with the job.");
}

export function trailOfExplanation({ imported, calls }: ModelCalls): RequestTrail {
  const explaining = calls.filter(({ purpose }) => purpose === "explain");
  return trailOf({ imported, calls: explaining }, "No model request: the analyst has not been asked.");
}

/** What a request was for, such as "Panellist 2, iteration 3, check 1". */
export function describeRequest({ role, call, step }: ModelRequest): string {
  const { purpose, seat, iteration, check } = (call && readCallName(call)) || {};
  const isPart = purpose === "repair" || purpose === "categorize" || purpose === "cluster";
  const parts = [
    seat === undefined ? roleNames[role] : `${roleNames[role]} ${seat + 1}`,
    isPart && callNames[purpose].toLowerCase(),
    purpose === "vote_on_wording" && "on the wording",
    purpose === "vote_on_target" && "on the predicted harm",
    purpose === "judge" && role === "summarizer" && "caption",
    iteration !== undefined && `iteration ${iteration}`,
    check !== undefined && `check ${check}`,
    step !== undefined && `step ${step}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeAnswer(request: ModelRequest): string {
  const { status, httpStatus, failure } = request;
  if (status !== "settled") return status;
  if (httpStatus === null) return isUnstored(request) ? "not stored" : "none";
  return failure === null ? String(httpStatus) : `${httpStatus}, failed`;
}

export function describeRequestCost({ costUsd, assumed }: ModelRequest): string {
  return money(costUsd) + (assumed ? " (assumed)" : "");
}

export function describeUsage(usage: Usage): string {
  const withParts = (whole: string, parts: [number, string][]): string => {
    const named = parts.flatMap(([count, what]) => (count > 0 ? `${count} ${what}` : []));
    return named.length > 0 ? `${whole} (${named.join(", ")})` : whole;
  };
  const read = withParts(`${usage.inputTokens} in`, [
    [usage.cacheReadTokens, "from the cache"],
    [usage.cacheWriteTokens, "into the cache"],
  ]);
  return `${read}, ${withParts(`${usage.outputTokens} out`, [[usage.reasoningTokens, "for thinking"]])}`;
}

/** Why a request has no body of this kind. */
export function whyNoBody(request: ModelRequest, body: "request" | "reply"): string {
  if (request.status === "open") return "The request is still open. Both bodies are stored when it ends.";
  if (request.status === "expired") return "Its worker stopped while it was open, so nothing is stored.";
  if (isUnstored(request)) return "Nothing is stored: an earlier release made this request.";
  return body === "reply" ? "No answer came." : "It failed before anything was sent.";
}

/** Why nothing rests on a request's reply, given the requests of its call. Nothing, if something may. */
export function whyUnused(request: ModelRequest, ofCall: ModelRequest[]): string | undefined {
  if (request.superseded)
    return "No result rests on this request: its work was interrupted or retried, and done again.";
  const { role, call } = request;
  const purpose = call && readCallName(call)?.purpose;
  if (!purpose || purpose === "play" || (purpose === "judge" && role !== "judge")) return undefined;
  const position = ofCall.findIndex(({ id }) => id === request.id);
  if (position < 0 || position === ofCall.length - 1) return undefined;
  return request.failure === null
    ? "This reply could not be used, so the model was asked again. The next request shows what it was told."
    : "This request failed, so the model was asked again.";
}

/** The calls of one poll, in the order of its stored reviews and of its stored absences. */
export function seatsOf(poll: ModelCall[]): Record<"reviews" | "absences", ModelCall[]> {
  const seats = poll.toSorted((a, b) => (a.seat ?? 0) - (b.seat ?? 0));
  return {
    reviews: seats.filter(({ status }) => status === "answered"),
    absences: seats.filter(({ status }) => status === "failed"),
  };
}
