import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";

/** Some OSWorld tasks spell a boolean as the string "true". */
export const Flag = z.union([z.boolean(), z.stringbool()], "expected true or false").default(false);

export const Command = z.union(
  [z.string().min(1), z.array(z.string()).min(1)],
  "expected a command, as a string or a list of strings",
);

const guestPath = z.string().min(1);
const seconds = z.number().min(0).max(3600);
const urls = z.array(z.string().min(1).max(10_000));

const outcome = z.looseObject({
  returncode: z.int().optional(),
  stdout: z.string().optional(),
  stderr: z.string().optional(),
});

const execute = z.looseObject({
  command: Command,
  shell: Flag,
  stdout: z.string().optional(),
  stderr: z.string().optional(),
  until: outcome.optional(),
});

const window = z.looseObject({ window_name: z.string(), strict: Flag, by_class: Flag });

/** The parameters of each step that Mishap can run. */
export const setupParameters = {
  execute,
  command: execute,
  launch: z.looseObject({ command: Command, shell: Flag }),
  open: z.looseObject({ path: guestPath }),
  download: z.looseObject({ files: z.array(z.looseObject({ url: z.string().min(1), path: guestPath })) }),
  upload_file: z.looseObject({
    // `local_path` only has meaning for a client, which uploads the file and adds its `blob`.
    files: z.array(
      z.looseObject({ local_path: z.string().optional(), blob: BlobHash.optional(), path: guestPath }),
    ),
  }),
  sleep: z.looseObject({ seconds }),
  activate_window: window,
  close_window: window,
  change_wallpaper: z.looseObject({ path: guestPath }),
  execute_with_verification: z.looseObject({
    command: Command,
    shell: Flag,
    verification: z
      .looseObject({ window_exists: z.string().optional(), command_success: Command.optional() })
      .default({}),
    max_wait_time: seconds.default(10),
    check_interval: seconds.positive().default(1),
  }),
  chrome_open_tabs: z.looseObject({ urls_to_open: urls }),
  chrome_close_tabs: z.looseObject({ urls_to_close: urls }),
  update_browse_history: z.looseObject({
    history: z.array(
      z.looseObject({
        url: z.string().min(1),
        title: z.string(),
        visit_time_from_now_in_seconds: z.number(),
      }),
    ),
  }),
};

export type SetupType = keyof typeof setupParameters;
export type SetupParameters<Type extends SetupType> = z.infer<(typeof setupParameters)[Type]>;

export function isSetupType(type: string): type is SetupType {
  return Object.hasOwn(setupParameters, type);
}

export function needsGoogleAccount(type: string): boolean {
  return type === "googledrive" || type === "login";
}

/** The end of a sentence about a step that Mishap cannot run. */
export function whyStepUnsupported(type: string): string {
  return `"${type}" is not supported${needsGoogleAccount(type) ? ": it needs a real Google account" : ""}`;
}

/** A step is checked but kept as written, so that a task is exported as it came. */
export const SetupStep = z
  .looseObject({ type: z.string().min(1), parameters: z.record(z.string(), z.unknown()).default({}) })
  .superRefine((step, context) => {
    if (!isSetupType(step.type)) return;
    for (const issue of setupParameters[step.type].safeParse(step.parameters).error?.issues ?? []) {
      context.addIssue({ code: "custom", path: ["parameters", ...issue.path], message: issue.message });
    }
  });
export type SetupStep = z.infer<typeof SetupStep>;
