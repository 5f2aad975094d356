import type { InputProgram } from "../client/guest-controls.ts";
import { bundlePython } from "../client/guest-programs.ts";
import type { InputEvent } from "./input-events.ts";
import { keyNames } from "./key-names.ts";

/** Keeps a program within the 128 KiB that Linux allows one argument, and within the guest's time limit. */
const textPieces = /(?:\r\n|.){1,4000}/gsu;

const driverModules = ["keysyms", "focused_app", "keyboard", "devices", "route_pyautogui", "calls"];
// The driver travels with each action, so that a stock guest types as exactly as our own does.
const library = [
  bundlePython(new URL("input_driver", import.meta.url), driverModules),
  `name_keys(${pythonValue(Object.fromEntries(keyNames))})`,
].join("\n");

/** One program, or several in a row for a long text. */
export function eventPrograms(events: InputEvent[]): InputProgram[] {
  const [first] = events;
  const batches =
    first?.[0] === "text" ? (first[1].match(textPieces) ?? []).map((piece) => [["text", piece]]) : [events];
  return batches.map((batch) => ({ library, call: `play(${pythonValue(batch)})`, isolated: false }));
}

export function pyautoguiProgram(code: string): InputProgram {
  return { library, call: `run_pyautogui(${pythonValue(code)})`, isolated: true };
}

/** Base64 is immune to the guest's locale and to Python's own escapes. */
function pythonValue(value: unknown): string {
  return `decode("${Buffer.from(JSON.stringify(value)).toString("base64")}")`;
}
