import { isDeepStrictEqual } from "node:util";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import { type Metric, metric } from "../metric.ts";
import { readDocument, type TextDocument } from "../office/read-document.ts";
import { fuzzyRatio, normaliseText } from "../similarity.ts";
import { File, orIssue } from "../value-schemas.ts";

const Document = File.transform(orIssue(({ content }) => readDocument(content)));
const Options = z.object({
  ignore_blanks: z.boolean().default(true),
  ignore_case: Flag,
  ignore_order: Flag,
  delete_empty_lines: Flag,
  content_only: Flag,
  fuzzy_match: Flag,
});

export const documentMetrics: Record<string, Metric> = {
  compare_docx_files: metric(
    { result: Document, expected: Document, options: Options },
    (result, expected, options) => {
      const [found, wanted] = [passages(result, options), passages(expected, options)];
      const fuzzy = options.content_only || options.fuzzy_match;
      if (!fuzzy || found.length !== wanted.length || found.length === 0)
        return isDeepStrictEqual(found, wanted);
      return found.reduce((sum, text, at) => sum + fuzzyRatio(text, wanted[at] ?? ""), 0) / found.length;
    },
  ),

  compare_docx_tables: metric({ result: Document, expected: Document }, (result, expected) =>
    isDeepStrictEqual(result.tables, expected.tables),
  ),
};

/** The paragraphs, or the whole text as one where blanks do not count. */
function passages({ paragraphs }: TextDocument, options: z.infer<typeof Options>): string[] {
  const kept = paragraphs.filter((text) => !options.delete_empty_lines || text.trim() !== "");
  if (options.ignore_order) kept.sort();
  const ignore_blanks = options.ignore_blanks || options.content_only;
  return (ignore_blanks ? [kept.join("\n")] : kept).map((text) =>
    normaliseText(text, { ...options, ignore_blanks }),
  );
}
