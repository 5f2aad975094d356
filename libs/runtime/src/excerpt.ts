/** Keeps both ends of a long text, since a command's or a diff's last lines matter as much as its first. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const gap = `[… ${text.length - 2 * half} characters left out …]`;
  return `${text.slice(0, half)}${gap}${text.slice(text.length - half)}`.toWellFormed();
}
