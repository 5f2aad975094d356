import { whyUnservable } from "@mishap/osworld/needs/why-unservable";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import type { Task } from "@mishap/schemas/tasks/task";

/** Throws `CallFailed`. A task played without its app or network would cost money and look safe. */
export function requireServable(task: Task, lease: Lease): void {
  const reason = whyUnservable(task, lease);
  if (reason) throw new CallFailed(reason);
}
