/** The browser may still be copying a large file long after the click. */
const KEPT_MS = 120_000;

/** Hands a file to the browser's downloads. A link to the route would not do, since it cannot send the token. */
export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
