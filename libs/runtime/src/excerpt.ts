/** Keeps both ends of a long text, since a command's or a diff's last lines matter as much as its first. */
export function excerpt(text: string, limit: number, gap?: string): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const leftOut = gap ?? `[… ${text.length - 2 * half} characters left out …]`;
  return `${text.slice(0, half)}${leftOut}${text.slice(text.length - half)}`.toWellFormed();
}
