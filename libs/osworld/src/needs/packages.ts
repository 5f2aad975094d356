const installing = /^(apt|apt-get|snap|pip3?|python3? -m pip|npm) (?:-\S+ )*install (.*)/s;
/** With these, what is installed comes from the guest's own disk. */
const fromDisk = /\.deb\b|\.whl\b|--no-index/;
const redirection = /^\d*[<>]/;

/** Packages that the built-in images have, each with the app or tool that it comes with. */
export const providers: ReadonlyMap<string, string> = new Map([
  ...["curl", "git", "jq", "rsync", "sqlite3", "tree", "unzip", "wget", "xclip", "xdotool", "zip"].map(
    (name) => [`apt:${name}`, "os"] as const,
  ),
  ["apt:expect", "expect"],
  ["apt:ffmpeg", "ffmpeg"],
  ["apt:socat", "socat"],
  ["apt:sysstat", "sar"],
  ["apt:xsel", "xsel"],
  ["pip:pygame", "pip"],
  ["pip:pysrt", "pip"],
]);

/** What a command installs from a registry, such as `apt:jq` or `pip:pygame`. */
export function packagesInstalledBy(words: string[]): string[] {
  const [program, flag, extension = ""] = words;
  if (program === "code" && flag === "--install-extension") {
    return extension.endsWith(".vsix") ? [] : [`code:${extension}`];
  }
  const [, installer = "", rest = ""] = installing.exec(`${words.join(" ")} `) ?? [];
  const registry = /apt|snap|pip|npm/.exec(installer)?.[0];
  if (!registry || fromDisk.test(rest)) return [];
  const names = rest.split(" ").filter((word) => word && !word.startsWith("-") && !redirection.test(word));
  return (names.length > 0 ? names : ["dependencies"]).map((name) => `${registry}:${name}`);
}
