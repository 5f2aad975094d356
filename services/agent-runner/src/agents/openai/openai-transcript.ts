import type OpenAI from "openai";
import type { Shot } from "../computer-tool/screenshot-history.ts";
import type { ComputerCall, OpenAiReply } from "./openai-reply.ts";

type Item = OpenAI.Responses.ResponseInputItem;

/** A call must be answered with an image, so one pixel stands in for a dropped screenshot. */
const BLANK =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";

/** An episode's input items. They only ever grow, but for the images that are dropped. */
export class OpenAiTranscript {
  readonly #detail: "original" | undefined;
  /** Built anew for each request, since a screenshot may have been dropped meanwhile. */
  readonly #items: (() => Item)[] = [];

  constructor(detail: "original" | undefined) {
    this.#detail = detail;
  }

  addUser(text: string, screen: Shot): void {
    this.#items.push(() => ({
      role: "user",
      content: [
        { type: "input_image", image_url: urlOf(screen), detail: this.#detail ?? "auto" },
        { type: "input_text", text: text.toWellFormed() },
      ],
    }));
  }

  addReply({ output }: OpenAiReply): void {
    this.#items.push(...output.map((item) => () => item as Item));
  }

  /** Acknowledges the call's safety checks: a call that is held back is never answered. */
  addAnswer({ call_id, pending_safety_checks: checks }: ComputerCall, screen: Shot): void {
    this.#items.push(() => ({
      type: "computer_call_output",
      call_id,
      output: {
        type: "computer_screenshot",
        image_url: urlOf(screen),
        ...(this.#detail && { detail: this.#detail }),
      },
      ...(checks?.length && { acknowledged_safety_checks: checks }),
    }));
  }

  /** A call's answer has no place for an error. */
  addFailure(error: string): void {
    const content = `An action failed, and any after it were not run. ${error}`.toWellFormed();
    this.#items.push(() => ({ role: "user", content }));
  }

  input(): Item[] {
    return this.#items.map((item) => item());
  }
}

function urlOf({ mediaType, base64 }: Shot): string {
  return base64 === undefined ? BLANK : `data:${mediaType};base64,${base64}`;
}
