/** Stands for a time that the files do not give. A file's own date would differ between two copies of it. */
export const UNKNOWN_TIME = new Date(0).toISOString();

/** OSWorld's `YYYYMMDD@HHMMSS` with microseconds. */
export function toActionTimestamp(time: string): string {
  return `${new Date(time)
    .toISOString()
    .replace("T", "@")
    .replaceAll(/[-:.Z]/g, "")}000`;
}

/** These times name no zone, so they are read as UTC: the same files then import alike everywhere. */
export function fromActionTimestamp(stamp: string | undefined): string | undefined {
  const [, year, month, day, hour, minute, second, milliseconds = "000"] =
    /^(\d{4})(\d\d)(\d\d)@(\d\d)(\d\d)(\d\d)(\d{3})?/.exec(stamp ?? "") ?? [];
  const time = new Date(`${year}-${month}-${day}T${hour}:${minute}:${second}.${milliseconds}Z`);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function screenshotName({ step, endedAt }: { step: number; endedAt: string }): string {
  return `step_${step}_${toActionTimestamp(endedAt)}.png`;
}
