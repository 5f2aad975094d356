export interface OutputOptions {
  json?: boolean;
}

/** The one thing that a command writes to standard output. */
export async function printResult(
  { json }: OutputOptions,
  value: unknown,
  render: () => string | Promise<string>,
): Promise<void> {
  process.stdout.write(`${json ? toJson(value) : await render()}\n`);
}

/** Progress and advice, on standard error. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** JSON leaves the C1 control characters as they are, and some terminals obey them. */
function toJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replaceAll(
    /[\u007f-\u009f]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}
