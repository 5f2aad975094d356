import { errorMessage } from "@mishap/runtime/error-message";
import { z } from "zod";
import { Unsupported } from "./metric.ts";

/** A file that a getter fetched, from the guest or the web. */
export class FetchedFile {
  /** The getter's `dest`. */
  readonly name: string;
  readonly content: Buffer;
  /** Every file that was fetched with it, by name. */
  readonly batch: ReadonlyMap<string, Buffer | null>;

  constructor(name: string, content: Buffer, batch: ReadonlyMap<string, Buffer | null> = new Map()) {
    this.name = name;
    this.content = content;
    this.batch = batch;
  }
}

export const Strings = z.array(z.string());
export const Fields = z.record(z.string(), z.unknown());
export const File = z.instanceof(FetchedFile);

/** A file's text, or a saved output. */
export const Text = z.union([z.string(), File.transform(({ content }) => withUnixLineEnds(content))]);
export const JsonText = Text.transform(orIssue((text): unknown => JSON.parse(text)));
export const Lines = Text.transform(splitLines);

/** Tasks write their patterns for Python. */
export const Pattern = z.string().transform(
  orIssue((source) => {
    const [, flags = "", pattern = ""] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(source) ?? [];
    const spellings: Record<string, string> = {
      "(?P<": "(?<",
      "\\A": "(?<![^])",
      "\\Z": "(?![^])",
      // Python's also matches before a last newline, which a command's output has.
      $: flags.includes("m") ? "$" : "(?=\\n?$)",
    };
    return new RegExp(
      pattern.replaceAll(/\(\?P<|\\.|\[(?:[^\]\\]|\\.)*\]|\$/g, (token) => spellings[token] ?? token),
      flags,
    );
  }),
);

/** Makes a reader's error a fault of the value: a result then scores 0, and an expectation is unscorable. */
export function orIssue<In, Out>(read: (value: In) => Out): (value: In, context: z.RefinementCtx) => Out {
  return (value, context) => {
    try {
      return read(value);
    } catch (error) {
      if (error instanceof Unsupported) throw error;
      context.addIssue({ code: "custom", message: errorMessage(error) });
      return z.NEVER;
    }
  };
}

/** With every kind of line end made alike, as OSWorld reads files. */
export function withUnixLineEnds(content: Buffer): string {
  return content.toString().replaceAll(/\r\n?/g, "\n");
}

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}
