import { type Block, group, readBlocks } from "./read-block.ts";
import { type Fields, isFields, readJson } from "./read-json.ts";
import { readStream } from "./read-stream.ts";

/** A stored request or reply, rearranged for reading. */
export interface Body {
  /** What a request says before its messages. */
  system: Block[];
  messages: Block[];
  /** The tools that a request offers, and the form that it asks of the reply. */
  offered: Fields;
  /** Every other field: a request's settings, or a reply's usage, its reason to stop or its error. */
  fields: Fields;
  /** How this differs from the stored bytes, beyond its layout. */
  notes: string[];
}

const offeredFields = ["tools", "response_format", "output_config", "text"];

export function readSent(bytes: Uint8Array): Body {
  return readBody(bytes, (body, fields) => {
    const system = ["system", "instructions"].flatMap((name) =>
      pull(fields, name).map((held) => group(name, readBlocks(held))),
    );
    const messages = ["messages", "input"].flatMap((name) =>
      pull(fields, name).flatMap((held) => readBlocks(held)),
    );
    const offered = offeredFields.flatMap((name) => pull(fields, name).map((held) => [name, held]));
    return { ...body, system, messages, offered: Object.fromEntries(offered), fields };
  });
}

export function readAnswered(bytes: Uint8Array): Body {
  return readBody(bytes, (body, fields) => {
    const choices = pull(fields, "choices").flat().flatMap(readChoice);
    const output = pull(fields, "output").flatMap((held) => readBlocks(held));
    const content = pull(fields, "content").map((held) => group("assistant", readBlocks(held)));
    return { ...body, messages: [...choices, ...output, ...content], fields };
  });
}

function readBody(bytes: Uint8Array, arrange: (empty: Body, fields: Fields) => Body): Body {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const notes: string[] = [];
  const body: Body = { system: [], messages: [], offered: {}, fields: {}, notes };
  if (text.includes("\ufffd")) notes.push("The sign \ufffd may stand for bytes that are not UTF-8.");

  const stream = readStream(text);
  if (stream) {
    notes.push("This came as a stream. Its pieces are joined, and its pings and block markers are left out.");
    return arrange(body, stream);
  }
  const json = readJson(text);
  if (!json || !isFields(json.value)) {
    notes.push(text ? "This is in no API's format, and is shown as it came." : "The body is empty.");
    return { ...body, messages: text ? [{ kind: "text", text }] : [] };
  }
  if (!json.exact)
    notes.push(
      "The stored bytes write a number in another way, repeat a field, or have fields in another order.",
    );
  return arrange(body, json.value);
}

function readChoice(choice: unknown): Block[] {
  if (!isFields(choice) || !isFields(choice.message)) return readBlocks(choice);
  const { message, ...rest } = choice;
  return [group("", readBlocks(message), rest)];
}

/** Takes a field out, unless it is empty and would then be seen nowhere. */
function pull(fields: Fields, name: string): unknown[] {
  const held = fields[name];
  if (!held || (Array.isArray(held) && held.length === 0)) return [];
  delete fields[name];
  return [held];
}
