/** The routes that cost nothing: the list of models, one model, and a count of tokens. */
export function isFreeLookUp(path: string) {
  return /\/models(\/|$)|\/count[-_]tokens$/.test(path);
}

/** Every model exists, unless its name ends in `-unknown`. */
export function lookUp(path: string) {
  const id = path.split("/").at(-1);
  if (id === "models") return { status: 200, body: { object: "list", data: [] } };
  if (id === "count_tokens") return { status: 200, body: { input_tokens: 42 } };
  if (id === "count-tokens") {
    // Bedrock counts for a model's own id, but not for an inference profile's.
    return path.startsWith("/model/anthropic.")
      ? { status: 200, body: { inputTokens: 1 } }
      : { status: 400, body: { message: "The provided model doesn't support counting tokens." } };
  }
  if (!id.endsWith("-unknown")) return { status: 200, body: { id } };
  return { status: 404, body: { error: { message: `The model '${id}' does not exist` } } };
}
