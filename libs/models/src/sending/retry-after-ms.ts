/** How long a provider asks to be left alone, in whichever way it says so. */
export function retryAfterMs(
  headers: Headers | undefined,
  text: string,
  now = Date.now(),
): number | undefined {
  const header = (name: string): string => headers?.get(name) ?? "";
  const retryAfter = header("retry-after");
  // A date is on the server's clock, which may differ from ours.
  const serverNow = Date.parse(header("date")) || now;
  // OpenAI: "Please try again in 6m0s."
  const [, minutes, seconds] = /try again in (\d+)m([\d.]+)s/i.exec(text) ?? [];
  const candidates = [
    amount(header("retry-after-ms")),
    amount(header("x-ms-retry-after-ms")),
    amount(retryAfter) * 1000,
    Math.max(0, httpDate(retryAfter) - serverNow),
    // Gemini: "Please retry in 12.5s."  OpenAI: "Please try again in 20ms."  Azure: "Please retry after 6 seconds."
    amount(/(?:retry|try again) (?:in|after) ([\d.]+) ?s/i.exec(text)?.[1]) * 1000,
    amount(/(?:retry|try again) in ([\d.]+)ms/i.exec(text)?.[1]),
    (amount(minutes) * 60 + amount(seconds)) * 1000,
    amount(/"retryDelay":"([\d.]+)s"/.exec(text)?.[1]) * 1000,
  ];
  const ms = candidates.find(Number.isFinite);
  return ms === undefined ? undefined : Math.ceil(ms);
}

function amount(text = ""): number {
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
}

function httpDate(text: string): number {
  if (!/^[a-z]{3}.*\d\d:\d\d/i.test(text)) return Number.NaN;
  // The oldest of HTTP's three date forms leaves its time zone unsaid.
  return Date.parse(text.endsWith("GMT") ? text : `${text} GMT`);
}
