const fence = "```";

export const toolCall = (args) =>
  `<tool_call>\n${JSON.stringify({ name: "computer_use", arguments: args })}\n</tool_call>`;

export const qwen = (...calls) => ["Action: Go on.", ...calls.map(toolCall)].join("\n");

export const openCua = (code, sentence = "Go on.") =>
  `# Step 1:\n## Thought:\nAll is well.\n\n## Action:\n${sentence}\n\n## Code:\n${fence}python\n${code}\n${fence}`;

export const uiTars = (code) => `Thought: All is well.\nAction: ${code}`;

/** As Python's repr would write it, with single quotes. */
export const pythonString = (text) =>
  `'${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}'`;

const computerUse = {
  click: (x, y) => qwen({ action: "left_click", coordinate: [x, y] }),
  type: (text) => qwen({ action: "type", text }),
  ask: (text) => qwen({ action: "ask", text }),
  done: qwen({ action: "terminate", status: "success" }),
};

/** How a model of each format says the same few things. */
export const says = {
  "qwen3-vl": computerUse,
  evocua: computerUse,
  opencua: {
    click: (x, y) => openCua(`pyautogui.click(x=${x}, y=${y})`),
    type: (text) => openCua(`pyautogui.write(message=${pythonString(text)})`),
    ask: (text) => openCua(`computer.ask(question=${pythonString(text)})`),
    done: openCua('computer.terminate(status="success")'),
  },
  "ui-tars": {
    click: (x, y) => uiTars(`click(start_box='(${x},${y})')`),
    type: (text) => uiTars(`type(content=${pythonString(text)})`),
    ask: (text) => `Thought: ${text}\nAction: call_user()`,
    done: uiTars("finished(content='It is done.')"),
  },
};

export const formatNames = Object.keys(says);
