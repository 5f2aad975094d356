/** The agent asked for something impossible. The desktop is fine, and the episode can go on. */
export class ActionFailed extends Error {
  override name = "ActionFailed";
}
