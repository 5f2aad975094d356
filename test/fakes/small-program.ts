const source = `
import json, os, subprocess, urllib.request
tools = [{"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": {}}}}
         for name in ("bash", "note")]
messages = [{"role": "user", "content": os.environ["MISHAP_INSTRUCTION"]}]
while True:
    body = json.dumps({"model": os.environ["MISHAP_MODEL"], "messages": messages, "tools": tools}).encode()
    headers = {"content-type": "application/json", "authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
    request = urllib.request.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body, headers)
    message = json.load(urllib.request.urlopen(request))["choices"][0]["message"]
    if not message.get("tool_calls"):
        break
    messages.append(message)
    for call in message["tool_calls"]:
        given = json.loads(call["function"]["arguments"])
        if "crash" in given:
            raise RuntimeError(given["crash"])
        output = subprocess.getoutput(given["command"]) if "command" in given else "Noted"
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})`;

/** The least that an installed agent can be: a loop over Chat Completions, with the tools `bash` and `note`. */
export const smallProgram = (model = "openai/gpt-5") => ({
  type: "cli",
  command: `python3 -c '${source}'`,
  model,
});
