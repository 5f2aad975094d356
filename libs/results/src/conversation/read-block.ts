import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { IMAGE_MARK } from "@mishap/schemas/jobs/spending";
import { type Fields, isFields } from "./read-json.ts";

/** A piece of a conversation. Whatever is not given a place of its own stays in `fields`. */
export type Block =
  | { kind: "text"; text: string }
  | { kind: "image"; hash: BlobHash; mediaType?: string }
  | { kind: "data"; value: unknown }
  | { kind: "group"; title: string; isThinking: boolean; blocks: Block[]; fields: Fields };

const MAX_DEPTH = 12;

/** The fields that hold what was said, in the three APIs and in the servers that imitate them, in reading order. */
const thinkingFields = ["reasoning_content", "reasoning"];
const contentFields = [
  "summary",
  "thinking",
  "content",
  "text",
  "source",
  "image_url",
  "url",
  "data",
  "output",
  "function",
  "arguments",
  "input",
  "action",
  "actions",
];
const titledFields = ["refusal", "tool_calls"];
const thinkingTypes: unknown[] = ["thinking", "redacted_thinking", "reasoning"];
/** A heading would say no more than their content does. */
const plainTypes: unknown[] = [
  "text",
  "input_text",
  "output_text",
  "summary_text",
  "reasoning_text",
  "message",
  "image",
  "image_url",
  "input_image",
  "base64",
];
/** A tool's input is the tool's own, whatever its fields are called. */
const dataFields = ["arguments", "input", "action", "actions"];

const storedImage = new RegExp(`^(?:data:([\\w/+.-]+);base64,)?${IMAGE_MARK}(.*)$`);

/** A message, an item or a part of any API. They share enough words for one reader, which drops nothing. */
export function readBlocks(value: unknown, depth = 0, mayBeImage = false): Block[] {
  if (typeof value === "string") return [(mayBeImage && imageIn(value)) || { kind: "text", text: value }];
  if (depth < MAX_DEPTH && Array.isArray(value)) return value.flatMap((each) => readBlocks(each, depth + 1));
  if (depth >= MAX_DEPTH || !isFields(value)) return [{ kind: "data", value }];

  const fields = { ...value };
  const take = (name: string, read: (held: unknown) => Block[]): Block[] => {
    const held = fields[name];
    if (isBlank(held)) return [];
    delete fields[name];
    return read(held);
  };
  const within = (held: unknown): Block[] => readBlocks(held, depth + 1);
  const blocks = [
    ...thinkingFields.flatMap((name) => take(name, (held) => [group(name, within(held), {}, true)])),
    ...contentFields.flatMap((name) =>
      take(name, (held) =>
        dataFields.includes(name) && typeof held !== "string"
          ? [{ kind: "data", value: held }]
          : readBlocks(held, depth + 1, name === "data" || name.endsWith("url")),
      ),
    ),
    ...titledFields.flatMap((name) => take(name, (held) => [group(name, within(held))])),
  ];
  const names = ["role", "type", "name"].filter((name) => typeof fields[name] === "string");
  const title = names.flatMap((name) =>
    name === "type" && plainTypes.includes(fields.type) ? [] : fields[name],
  );
  for (const name of names) delete fields[name];
  if (title.length === 0 && Object.keys(fields).length === 0 && blocks.length > 0) return blocks;
  return [group(title.join(" · "), blocks, fields, thinkingTypes.includes(value.type))];
}

export function group(title: string, blocks: Block[], fields: Fields = {}, isThinking = false): Block {
  return { kind: "group", title, isThinking, blocks, fields };
}

/** Such a field stays among the others, where it can be seen to be empty. */
function isBlank(held: unknown): boolean {
  return held === undefined || held === null || held === "" || (Array.isArray(held) && held.length === 0);
}

function imageIn(text: string): Block | undefined {
  const [, mediaType, mark] = storedImage.exec(text) ?? [];
  const hash = BlobHash.safeParse(mark).data;
  return hash ? { kind: "image", hash, mediaType } : undefined;
}
