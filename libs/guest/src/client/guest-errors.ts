/** The agent asked for something impossible. The desktop is fine, and the episode can go on. */
export class ActionFailed extends Error {
  override name = "ActionFailed";
}

/** The guest gave no answer: it is dead, cut off or too slow. A request may or may not have taken effect. */
export class GuestUnreachable extends Error {
  override name = "GuestUnreachable";
}

/** The guest is alive, but refused the request or answered with something unusable. */
export class GuestError extends Error {
  override name = "GuestError";
  /** The HTTP status of the answer. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}
