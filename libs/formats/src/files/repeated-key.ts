/** The first key that an object of this valid JSON has twice. `JSON.parse` keeps the last value, silently. */
export function repeatedKey(json: string): { key: string; offset: number } | undefined {
  const objects: Set<string>[] = [];
  let [start, end] = [0, 0];
  let inString = false;
  for (const { 0: sign, index } of json.matchAll(/\\.|["{}:]/g)) {
    if (sign === '"') {
      if (inString) end = index + 1;
      else start = index;
      inString = !inString;
    } else if (inString) continue;
    else if (sign === "{") objects.push(new Set());
    else if (sign === "}") objects.pop();
    else {
      const key: string = JSON.parse(json.slice(start, end));
      if (objects.at(-1)?.has(key)) return { key, offset: start };
      objects.at(-1)?.add(key);
    }
  }
  return undefined;
}
