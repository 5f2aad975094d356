import { once } from "node:events";
import { get } from "node:http";
import { unescape as unescapePercents } from "node:querystring";
import { buffer } from "node:stream/consumers";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestError } from "@mishap/guest/client/guest-errors";
import { type CommandResult, lastLine } from "@mishap/guest/client/stock-replies";
import { errorMessage } from "@mishap/runtime/error-message";
import { excerpt } from "@mishap/runtime/excerpt";
import { limitBytes } from "@mishap/runtime/network/limit-bytes";
import { Command } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import type { SetupContext } from "../../setup/setup-context.ts";
import { CommandSettings, nullIfAbsent, runCommand } from "../getters.ts";
import { parsePart, Unscorable } from "../metric.ts";
import { JsonText } from "../value-schemas.ts";
import { connectInGuest } from "./connect-in-guest.ts";

export const Request = z.object({ url: z.string(), body: z.string(), authorization: z.string() });
type Request = z.infer<typeof Request>;

/** Bytes, a value to send as JSON, or null if the guest lacks what was asked for. */
export type Answer = Buffer | object | null;

const SERVER = "http://127.0.0.1:5000";
const VLC_PORT = 8080;
const VLC_STATUS = "/requests/status.xml";
const MAX_STATUS_BYTES = 2 ** 20;
/** How OSWorld's controller begins the Python that finds a path or presses a key. */
const CONTROLLER_CODE = "import pyautogui; import time; pyautogui.FAILSAFE = False; ";

const routes: ReadonlyMap<string, (body: string, context: SetupContext) => Promise<Answer>> = new Map(
  Object.entries({
    "/execute": execute,
    "/setup/launch": launch,
    "/file": (body, { desktop }) => desktop.guest.readFile(formField(body, "file_path")),
    "/list_directory": (body, { desktop }) =>
      desktop.guest
        .listDirectory(jsonBody(body, z.object({ path: z.string() })).path)
        .then((directory_tree) => ({ directory_tree }), nullIfAbsent),
    "/desktop_path": (_, { desktop }) =>
      desktop.guest.desktopPath().then((desktop_path) => ({ desktop_path }), nullIfAbsent),
    "/accessibility": async (_, { desktop }) => ({ AT: await desktop.guest.accessibilityTree() }),
    "/terminal": async (_, { desktop }) => ({ output: await desktop.guest.terminalOutput() }),
    "/wallpaper": (_, { desktop }) => desktop.guest.wallpaper().then(nullIfDrawing, nullIfAbsent),
    "/screen_size": (_, { desktop }) => desktop.guest.screenSize(),
    "/window_size": (body, { desktop }) =>
      desktop.guest.windowSize(formField(body, "app_class_name")).catch(nullIfNoWindow),
  } satisfies Record<string, (body: string, context: SetupContext) => Promise<Answer>>),
);

/**
 * All that the evaluators have for a network: the task's guest, and the downloads that the task names. Any
 * failure is thrown here, where their code cannot turn it into a score.
 */
export async function answerRequest(
  { url, body, authorization }: Request,
  downloads: readonly string[],
  context: SetupContext,
): Promise<Answer> {
  const route = url.startsWith(SERVER) && routes.get(url.slice(SERVER.length));
  if (route) return route(body, context);
  if (url === `http://127.0.0.1:${VLC_PORT}${VLC_STATUS}`)
    return vlcStatus(context.desktop.guest, authorization);
  const named = downloads.find((written) => plainUrl(written) === plainUrl(url));
  if (named) return context.downloads.get(named, context.signal);
  throw new Unscorable(`OSWorld's evaluator asked for ${excerpt(url, 200)}, which it may not reach`);
}

/** Python escapes other characters of a URL than the task did. */
function plainUrl(url: string): string {
  return unescapePercents(URL.parse(url)?.href ?? url);
}

async function execute(body: string, context: SetupContext): Promise<CommandResult> {
  const settings = jsonBody(body, CommandSettings);
  const result = await runCommand(settings, context);
  const code = settings.command[2];
  if (!code?.startsWith(CONTROLLER_CODE)) return result;
  // The getter would go on with an empty path, and give its default.
  if (result.returncode !== 0) throw new Unscorable(`The scorer's Python failed: ${lastLine(result)}`);
  if (code.startsWith("pyautogui.", CONTROLLER_CODE.length)) await context.desktop.settle();
  return result;
}

async function launch(body: string, { desktop }: SetupContext): Promise<Answer> {
  await desktop.guest.launch(jsonBody(body, z.object({ command: Command })).command);
  return {};
}

async function vlcStatus(guest: GuestClient, authorization: string): Promise<Answer> {
  const connection = await connectInGuest(guest, VLC_PORT);
  if (!connection) {
    if ((await guest.probe(["pgrep", "-x", "vlc"])).returncode === 1) return null;
    throw new Unscorable(`VLC is running, but does not answer on port ${VLC_PORT}`);
  }
  try {
    const request = get({ path: VLC_STATUS, headers: { authorization }, createConnection: () => connection });
    const [reply] = await once(request, "response");
    if (reply.statusCode !== 200) throw new Error(`HTTP ${reply.statusCode}`);
    return await buffer(limitBytes(reply, MAX_STATUS_BYTES));
  } catch (error) {
    throw new Unscorable(`VLC did not give its status: ${errorMessage(error)}`);
  } finally {
    connection.destroy();
  }
}

/** The built-in desktop starts with an SVG, or GNOME's XML that lists some. No metric can open those: no picture is set. */
function nullIfDrawing(wallpaper: Buffer): Buffer | null {
  return wallpaper.toString("latin1", 0, 1) === "<" ? null : wallpaper;
}

function nullIfNoWindow(error: unknown): null {
  if (error instanceof GuestError && error.status === 500) return null;
  throw error;
}

function formField(body: string, name: string): string {
  return new URLSearchParams(body).get(name) ?? "";
}

function jsonBody<Value>(body: string, schema: z.ZodType<Value>): Value {
  return parsePart("request", JsonText.pipe(schema), body);
}
