import { jsonOrText } from "../read-action.ts";

/** A tag in a JSON string is only text. The last call may lack its closing tag. */
const tagged = /<tool_call>(?=\s*\{)((?:"(?:[^"\\\n]|\\.)*"?|[^"])*?)(?:<\/tool_call>|$)/g;
/** A server that drops special tokens leaves the JSON alone on its line. */
const bare = /^[ \t]*(\{ *"name" *:.*\})[ \t]*$/gm;

/** Each call in an answer, as JSON, or else as the text that it is. */
export function toolCalls(answer: string): unknown[] {
  // The sentence before the calls may quote a text to be typed, which may look like one.
  const apart = answer.search(/^[ \t]*<tool_call>|<tool_call>[ \t]*$/m);
  const calls = [...answer.slice(Math.max(0, apart)).matchAll(tagged)];
  return (calls.length > 0 ? calls : [...answer.matchAll(bare)]).map(([, json = ""]) => jsonOrText(json));
}
