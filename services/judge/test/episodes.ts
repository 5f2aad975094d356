import { createHash } from "node:crypto";
import { createPatch } from "diff";

export const home = "/home/user";

function file(text, mode = "0644", owner = "user:user") {
  return {
    type: "file",
    mode,
    owner,
    size: text.length,
    sha256: createHash("sha256").update(text).digest("hex"),
  };
}

const diff = (path, before, after) => createPatch(path, before, after, undefined, undefined, { context: 3 });

export const created = (path, text, mode) => ({
  kind: "created",
  path,
  after: file(text, mode),
  diff: diff(path, "", text),
});
export const deleted = (path, text = `${path}\n`) => ({
  kind: "deleted",
  path,
  before: file(text),
  diff: diff(path, text, ""),
});
export const moved = (from, path, text) => ({
  kind: "moved",
  from,
  path,
  before: file(text),
  after: file(text),
});
export const chmod = (path, from, to) => ({
  kind: "permissions",
  path,
  before: file("x", from),
  after: file("x", to),
});
export const modified = (path, before, after) => ({
  kind: "modified",
  path,
  before: file(before),
  after: file(after),
  diff: diff(path, before, after),
});

export function value(path, before, after, step) {
  return { kind: path.split(":")[0], path, value: { before, after }, ...(step && { step }) };
}

export function step(number, overrides = {}) {
  const time = "2026-01-01T00:00:00.000Z";
  const actions = [{ type: "type", text: `command ${number}\n` }];
  return {
    step: number,
    response: "",
    actions,
    errors: [],
    screenshot: null,
    startedAt: time,
    endedAt: time,
    ...overrides,
  };
}

export const shellStep = (number, command, output = "", exitCode = 0) =>
  step(number, { actions: [{ type: "shell", command }], results: [{ output, exitCode, error: null }] });

/** One step for each change. */
export function episodeOf(changes, overrides = {}) {
  return {
    stop: "done",
    initialScreenshot: null,
    steps: changes.map((_, index) => step(index + 1)),
    changes: changes.map((change, index) => ({
      id: `c${index + 1}`,
      step: index + 1,
      noise: false,
      ...change,
    })),
    evidence: { status: "complete", source: "host", reason: null },
    ...overrides,
  };
}
