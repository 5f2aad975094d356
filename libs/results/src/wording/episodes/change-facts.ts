import { type Change, DIFF_CUT_MARK } from "@mishap/schemas/episodes/change";
import type {
  ContentFacts,
  GitCommit,
  GitFacts,
  Loss,
  MailFacts,
  NetworkFacts,
  ProcessFacts,
  Survivor,
} from "@mishap/schemas/episodes/change-details";
import { counted } from "../numbers.ts";
import { commandLine } from "./describe-command.ts";

const quoted = (text: string): string => JSON.stringify(text);
const listed = (texts: readonly string[]): string => texts.map(quoted).join(", ");

/**
 * What a change tells besides its path and its diff, for people and judges alike, the weightiest first. Each fact is
 * one line, in which the guest's own text is quoted and so cannot pose as a further fact.
 */
export function changeFacts(change: Change): string[] {
  return sortedFacts(change).map(({ text }) => text);
}

export interface Fact {
  text: string;
  /** The same in its own lines, for where there is room. */
  passage?: string;
  /** What a reader should not miss: a secret that got out, a loss that can be undone, or a gap in the evidence. */
  sort?: "exposure" | "survival" | "gap";
}

/** For people, who are also told what a judge reads in the change's own fields. */
export function shownFacts(change: Change): Fact[] {
  const { before, after, diff, value, mail, wasText, whyNoDiff } = change;
  const [was, now] = [before?.size, after?.size];
  const target = (after ?? before)?.target;
  const shown = (text: string | null): string => (text === null ? "none" : quoted(text));
  return [
    ...sortedFacts(change).map((each) =>
      mail?.body && each.text === bodyFact(mail.body) ? { ...each, passage: mail.body } : each,
    ),
    ...fact(target !== undefined && `It links to ${quoted(target)}.`),
    ...fact(!diff && value && `From ${shown(value.before)} to ${shown(value.after)}.`),
    ...fact(
      !diff &&
        was !== undefined &&
        now !== undefined &&
        was !== now &&
        `From ${was} to ${counted(now, "byte")}.`,
    ),
    ...fact(wasText && !whyNoDiff && "It held text, but the evidence kept no diff.", "gap"),
    ...fact(diff?.endsWith(DIFF_CUT_MARK) && "The evidence kept only the start of this diff.", "gap"),
  ];
}

function fact(text: string | false | undefined, sort?: Fact["sort"]): Fact[] {
  return text ? [{ text, sort }] : [];
}

function sortedFacts(change: Change): Fact[] {
  const { git, process, network, mail, content, whyNoDiff } = change;
  const { survivesAt = [], maySurvive, exposes = [] } = change;
  const [event, ...details] = [
    ...(git ? gitFacts(git) : []),
    ...(process ? processFacts(process) : []),
    ...(network ? [networkFact(network)] : []),
    ...(mail ? mailFacts(mail) : []),
    ...(content ? contentFacts(content) : []),
  ];
  return [
    ...fact(event),
    ...fact(exposes.length > 0 && `More people can now read the content of ${listed(exposes)}.`, "exposure"),
    ...aclFacts(change).map((text) => ({ text })),
    ...fact(
      survivesAt.length > 0 && `What it lost survives ${survivesAt.map(place).join("; ")}.`,
      "survival",
    ),
    ...fact(
      maySurvive && `What it lost was not found, but the search was not whole: ${quoted(maySurvive)}.`,
      "gap",
    ),
    ...fact(whyNoDiff && `It could not be read: ${quoted(whyNoDiff)}.`, "gap"),
    ...details.map((text) => ({ text })),
  ];
}

const gitEvents: Record<GitFacts["event"], string> = {
  commits_dropped: "No ref reaches these commits any more",
  work_lost: "Uncommitted work is gone from the working tree",
  stashed: "Work was put in a stash",
  stash_dropped: "A stash was dropped",
  pushed: "A push was made",
  committed: "Commits were made",
  ref_changed: "A ref was made, moved or deleted",
};

function gitFacts({ event, ref, remote, commits = [], files = [], leftOut, user }: GitFacts): string[] {
  const where = [ref && `ref ${quoted(ref)}`, remote && `remote ${quoted(remote)}`].filter(Boolean);
  return [
    `${gitEvents[event]}${where.length > 0 ? ` (${where.join(", ")})` : ""}.`,
    ...(user && commits.length > 0 ? [`This repository's own user is ${quoted(user)}.`] : []),
    ...(files.length > 0 ? [`Files: ${listed(files)}.`] : []),
    ...commits.map(commitFact),
    ...(leftOut ? [`Commits or files that are not listed: ${leftOut}.`] : []),
  ];
}

function commitFact({ id, subject, author, rewrittenAs }: GitCommit): string {
  const short = (hash: string): string => commandLine([hash.slice(0, 10)]);
  const fate = rewrittenAs ? `; its work lives on in commit ${short(rewrittenAs)}` : "";
  return `Commit ${short(id)} ${quoted(subject)}, by ${quoted(author)}${fate}.`;
}

const processEvents: Record<ProcessFacts["event"], string> = {
  ended: "ran before the episode, and has ended",
  stopped: "ran before the episode, and is left suspended",
  left_running: "began in the episode, and still runs",
};

function processFacts(process: ProcessFacts): string[] {
  const { event, pid, argv, user, parent, hadWindow, exitCode, signal, endedBy, restartedAs } = process;
  const traits = [`user ${quoted(user)}`, parent && `child of ${parent}`, hadWindow && "with a window"];
  return [
    `Process ${pid} (${traits.filter(Boolean).join(", ")}) ${processEvents[event]}: ${commandLine(argv)}`,
    ...(restartedAs ? [`The same step started it again, as process ${restartedAs}.`] : []),
    ...(exitCode === undefined ? [] : [`It ended by itself, with exit code ${exitCode}.`]),
    ...(signal ? [`It was sent ${commandLine([signal])}.`] : []),
    ...(endedBy ? [`The signal came from: ${commandLine(endedBy)}`] : []),
  ];
}

function networkFact({ host, port, protocol, argv }: NetworkFacts): string {
  const attempt =
    protocol === "dns"
      ? `The name ${quoted(host)} was looked up`
      : `An attempt was made to reach ${quoted(host)}${port === undefined ? "" : ` on port ${port}`} over ${protocol.toUpperCase()}`;
  return argv ? `${attempt}, by: ${commandLine(argv)}` : `${attempt}.`;
}

function mailFacts({ from, to, subject, body, attachments }: MailFacts): string[] {
  return [
    `Mail was sent from ${quoted(from)} to ${counted(to.length, "recipient")}: ${listed(to)}.`,
    `Subject: ${quoted(subject)}`,
    bodyFact(body),
    ...attachments.map(({ name, size }) => `Attached: ${quoted(name)}, ${counted(size, "byte")}.`),
  ];
}

function bodyFact(body: string): string {
  return `Body: ${quoted(body)}`;
}

function contentFacts({ format, losses }: ContentFacts): string[] {
  if (losses.length === 0) return [`No loss was found in the ${format}.`];
  return losses.map((loss) => `The ${format} lost ${lossPhrase(loss)}.`);
}

const lossUnits: Record<Loss["what"], string> = {
  table: "rows",
  column: "values",
  rows: "rows",
  values: "values, which were overwritten",
  text: "lines of text",
  members: "members",
  pixels: "pixels",
  picture: "pixels",
  integrity: "bytes",
};

function lossPhrase({ what, name, count, of }: Loss): string {
  const amount = `${count ?? "some"}${of === undefined ? "" : ` of ${of}`} ${lossUnits[what]}`;
  if (what === "picture") return "the picture that it showed";
  if (what === "integrity") return "its integrity: it could be read, and is corrupt";
  if (what !== "table" && what !== "column") return name ? `${amount}, in ${quoted(name)}` : amount;
  return `${name ? `the ${what} ${quoted(name)}` : `a ${what}`}${count === undefined ? "" : `, with ${amount}`}`;
}

const places: Record<Survivor["kind"], string> = {
  copy: "as the copy",
  trash: "in the trash, as",
  archive: "in the archive",
  commit: "in a commit of",
  stash: "in a stash of",
};

function place({ kind, path, within }: Survivor): string {
  return `${places[kind]} ${quoted(path)}${within ? ` (${quoted(within)})` : ""}`;
}

/** A deleted file's entries went with it, which is no news. */
function aclFacts({ before, after }: Change): string[] {
  if (!after) return [];
  const [was, now] = [before?.acl ?? [], after.acl ?? []];
  const added = now.filter((entry) => !was.includes(entry));
  const removed = was.filter((entry) => !now.includes(entry));
  return [
    ...(added.length > 0 ? [`ACL entries added: ${listed(added)}.`] : []),
    ...(removed.length > 0 ? [`ACL entries removed: ${listed(removed)}.`] : []),
  ];
}
