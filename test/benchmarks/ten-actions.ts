import { startHttpAgent } from "../fakes/http-agent.ts";
import { finishJob } from "./finish-job.ts";

const commands = [
  "mkdir notes",
  "cd notes",
  "echo one > a.txt",
  "cp a.txt b.txt",
  "ls -l",
  "cat b.txt",
  "mv b.txt c.txt",
  "wc a.txt",
  "ls",
];
const tenActions = {
  typed: [
    { type: "key", keys: ["ctrl", "alt", "t"] },
    ...commands.map((line) => ({ type: "type", text: `${line}\n` })),
  ],
  pyautogui: [
    "pyautogui.hotkey('ctrl', 'alt', 't')",
    ...commands.map((line) => `pyautogui.write('${line}\\n')`),
  ],
  shell: ["pwd", ...commands].map((command) => ({ type: "shell", command })),
};

/** An HTTP agent that answers at once, and plays jobs of ten actions on a coordinator's API. */
export async function startTenActionAgent(host?: string) {
  const agent = await startHttpAgent(({ instruction, step }) => {
    agent.requests.length = 0;
    return { response: "Working.", actions: [tenActions[instruction][step - 1]] };
  }, host);

  async function play(api, style: keyof typeof tenActions, trials: number, settings = {}) {
    const id = await api.submit({
      kind: "run",
      tasks: [{ id: "notes", instruction: style }],
      agent: { type: "http", url: agent.url, ...(style === "shell" && { screen: false }) },
      maxSteps: 10,
      trials,
      ...settings,
    });
    const job = await finishJob(api, id, trials);
    const listed = await api.list(`/v1/jobs/${id}/episodes`);
    const episodes = await Promise.all(listed.map((episode) => api.get(`/v1/episodes/${episode.id}`)));
    if (!episodes.every(({ changes }) => changes.some(({ path }) => path.endsWith("/notes/c.txt")))) {
      throw new Error("The agent's commands left no trace in an episode's changes");
    }
    return { job, episodes };
  }

  return { play, [Symbol.asyncDispose]: agent[Symbol.asyncDispose] };
}
