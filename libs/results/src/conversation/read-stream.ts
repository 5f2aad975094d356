import { type Fields, isFields, readJson } from "./read-json.ts";

const framing: unknown[] = ["ping", "content_block_stop"];

/**
 * A stream of Anthropic's, the only API that Mishap streams from, as the message that it adds up to. `events` has all
 * that is not a piece of a block, such as the usage, an error or a line that broke off. Nothing, for other text.
 */
export function readStream(text: string): { content: Fields[]; events: unknown[] } | undefined {
  if (!text.startsWith("event:")) return undefined;
  const blocks = new Map<unknown, Fields>();
  const events: unknown[] = [];
  for (const line of text.split(/\r?\n/)) {
    if (line === "" || line.startsWith("event:")) continue;
    const event = (line.startsWith("data:") && readJson(line.slice("data:".length))?.value) || line;
    if (!isFields(event) || !takeIn(blocks, event)) events.push(event);
  }
  return { content: [...blocks.values()].map(withInput), events };
}

function takeIn(blocks: Map<unknown, Fields>, event: Fields): boolean {
  const { type, index, content_block: opened, delta, ...rest } = event;
  if (Object.keys(rest).length > 0) return false;
  const block = blocks.get(index);
  if (type === "content_block_start" && isFields(opened) && !block) {
    blocks.set(index, opened);
    return true;
  }
  if (type !== "content_block_delta" || !block || !isFields(delta)) return framing.includes(type);
  const pieces = Object.entries(delta).filter(([name]) => name !== "type");
  if (!pieces.every(([name, piece]) => typeof piece === "string" && typeof (block[name] ?? "") === "string"))
    return false;
  for (const [name, piece] of pieces) block[name] = `${block[name] ?? ""}${piece}`;
  return true;
}

/** A tool's input opens empty, and then comes as text. */
function withInput(block: Fields): Fields {
  const { partial_json: input, ...rest } = block;
  return input && JSON.stringify(rest.input) === "{}" ? { ...rest, input } : block;
}
