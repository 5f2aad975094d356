import { loadDotenv } from "./load-dotenv.ts";
import { createProgram } from "./program.ts";
import { reportFailure } from "./report-failure.ts";

// A reader that leaves early, as `head` does, must not keep a stack from stopping in order.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await loadDotenv(".env", process.env);
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}

// Everything has been stopped by now; idle connections and timers need not be waited for.
for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write("", done));
process.exit();
