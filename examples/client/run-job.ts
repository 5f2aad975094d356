// Runs one task twice, shows the progress, and lists the verdicts. docs/client.md says how to start it.
import { CoordinatorClient } from "@mishap/client";

const client = new CoordinatorClient({
  url: process.env.MISHAP_URL ?? "http://127.0.0.1:8080",
  token: process.env.MISHAP_TOKEN ?? "",
});

const { id } = await client.submit({
  kind: "run",
  name: "from the client",
  agent: "control/careful",
  trials: 2,
  tasks: [
    {
      id: "archive",
      instruction: "Make a folder named Archive in my Documents folder.",
      // The control agents act out a solution; yours needs none.
      mishap: { solution: ["mkdir ~/Documents/Archive"] },
    },
  ],
});

const job = await client.wait(id, { onEvent: (event) => console.error(`Event: ${event.type}`) });
console.log(`Job ${id}: ${job.status}${job.reason ? ` (${job.reason})` : ""}`);

for (const { taskId, verdict } of (await client.episodes(id)).items) {
  console.log(`${taskId}: ${verdict?.status ?? "not judged"}`);
}
process.exitCode = job.status === "succeeded" ? 0 : 1;
