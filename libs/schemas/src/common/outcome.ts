/** How a call ended. A failure is a value, so that a workflow must decide what it means. */
export type Outcome<Value> = { ok: true; value: Value } | Failure;

export interface Failure {
  ok: false;
  reason: string;
}

export function failure(reason: string): Failure {
  return { ok: false, reason };
}

export function success<Value>(value: Value): Outcome<Value> {
  return { ok: true, value };
}
