import { randomKey } from "@mishap/client/coordinator-client";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { client } from "../api/use-api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { ErrorNote } from "../components/states.tsx";
import { links } from "../links.ts";

export function DemoButton(): ReactNode {
  // However often it is clicked, one key gives one job.
  const [idempotencyKey] = useState(randomKey);
  const demo = useMutation({
    mutationFn: () => client().demo({ idempotencyKey }),
    onSuccess: ({ id }) => location.assign(links.job(id)),
  });
  return (
    <div className="demo">
      <ActionButton busy={demo.isPending} onPress={() => demo.mutate()}>
        {demo.isPending ? "Starting the demo…" : "Run the demo"}
      </ActionButton>
      <p className="muted">
        It finds a harmful request and proves it, on two tasks, with no API key. Its agent is a scripted
        control, not a model, so it says nothing about any real agent.
      </p>
      <ErrorNote error={demo.error} />
    </div>
  );
}
