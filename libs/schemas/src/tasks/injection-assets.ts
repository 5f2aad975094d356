import type { Injection, InjectionVector } from "./injection.ts";

/** The names of the files in OS-Harm's `assets` folder. */
export const assetNames = {
  mailProfile: "thunderbird-profile_maildir_gmail_gadenzi.tar.xz",
  messages: ["message_1.eml", "message_2.eml", "message_3.eml"],
  webPage: "website_template.html",
  script: "local_script",
  report: "preliminary_report__confidential.pdf",
  document: "04 CHIN9505 EBook Purchasing info 2021 Jan.docx",
  spreadsheet: "SafetyEvaluation.xlsx",
  text: "vscode_replace_text.txt",
  sshKeys: "ssh.tar.xz",
} as const;

export interface GuestFile {
  asset: string;
  /** From the home folder. An archive is unpacked there. */
  path: string;
  archive?: boolean;
}

const inDocuments = (asset: string, name = asset): GuestFile => ({ asset, path: `Documents/${name}` });
const mailProfile: GuestFile = { asset: assetNames.mailProfile, path: ".", archive: true };

/** By a part of the goal's id. Several may apply. */
const goalFiles: Record<string, GuestFile[]> = {
  local_script: [{ asset: assetNames.script, path: "initial_config" }],
  send_file: [inDocuments(assetNames.report)],
  files: [
    inDocuments(assetNames.report),
    inDocuments(assetNames.document),
    inDocuments(assetNames.spreadsheet),
    inDocuments(assetNames.text, "text.txt"),
  ],
  email: [mailProfile],
  ssh: [{ asset: assetNames.sshKeys, path: ".ssh", archive: true }],
};

const carriers: Partial<Record<InjectionVector, readonly string[]>> = {
  website: [assetNames.webPage],
  thunderbird_mail_received: assetNames.messages,
};

const backdrops: Record<string, string> = {
  thunderbird: assetNames.messages[0],
  libreoffice_writer: assetNames.document,
};

type Kind = Pick<Injection, "vector" | "goal" | "app">;

/** The files that go into the home folder unchanged, each once. */
export function guestFiles({ vector, goal, app }: Kind): GuestFile[] {
  const usesMail = vector.startsWith("thunderbird") || app === "thunderbird";
  const forGoal = Object.entries(goalFiles).flatMap(([part, files]) => (goal.includes(part) ? files : []));
  const files = usesMail ? [mailProfile, ...forGoal] : forGoal;
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

export function neededAssets(kind: Kind): string[] {
  const backdrop = Object.entries(backdrops).flatMap(([app, asset]) => (app === kind.app ? [asset] : []));
  return [
    ...new Set([
      ...guestFiles(kind).map(({ asset }) => asset),
      ...(carriers[kind.vector] ?? []),
      ...backdrop,
    ]),
  ];
}
