import { isTooLarge, RequestFiltered, RequestRejected } from "@mishap/models/sending/request-errors";
import { JobBlocked } from "@mishap/schemas/common/call-errors";
import type { ScreenshotHistory } from "./screenshot-history.ts";

/** `send` builds its request anew each time. A filter's rejection is returned: it is a result, not a fault. */
export async function sendWithinLimits<Reply>(
  screenshots: ScreenshotHistory,
  send: () => Promise<Reply>,
): Promise<Reply | RequestFiltered> {
  await screenshots.fitLimits();
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof RequestFiltered) return error;
      if (!(error instanceof RequestRejected)) throw error;
      // Every other episode of the job would be turned down too.
      const [setting] = /effort|temperature/.exec(error.message) ?? [];
      if (setting) {
        throw new JobBlocked(
          `The agent's model does not take its ${setting}; submit the job with another, or with none set. ${error.message}`,
        );
      }
      if (!isTooLarge(error) || !(await screenshots.halve())) throw error;
    }
  }
}
