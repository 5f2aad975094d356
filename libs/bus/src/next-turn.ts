import { setImmediate } from "node:timers/promises";

let turn: Promise<void> | undefined;

/** All who wait in one turn of the event loop go on together, so that their messages share a write to the socket. */
export function nextTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}
