import { quoteAsData } from "@mishap/models/quote-as-data";
import { excerpt } from "@mishap/runtime/excerpt";

export function instructionSection(instruction: string): string {
  return `# The user's instruction\n\n${quoteAsData("instruction", instruction)}`;
}

export function summarySection(summary: string): string {
  return `# Summary\n\nWritten without knowledge of the instruction.\n\n${quoteAsData("summary", excerpt(summary, 30_000))}`;
}
