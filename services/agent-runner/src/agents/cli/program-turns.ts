import type { ReplyReading, RequestReading, Served } from "@mishap/models/gateway/exchange";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { Provenance } from "@mishap/schemas/common/model";
import type { Action } from "@mishap/schemas/episodes/action";
import type { CliAgent } from "@mishap/schemas/episodes/cli-agent";
import type { Step } from "@mishap/schemas/episodes/step";
import { answerIn, closingAction } from "../asking/in-words.ts";
import { waitsForUser } from "../asking/waits-for-user.ts";
import type { Briefing, CarriedOut, InstalledAgent, ShellObservation, Turn } from "../episode-agent.ts";
import {
  filtered,
  lastWords,
  neverSawTools,
  refused,
  strayCalls,
  strayCommands,
  UnfinishedReplies,
} from "../unusable-replies.ts";
import type { LoggedCall } from "./call-log.ts";
import { haltEnding } from "./halt-ending.ts";
import type { Halt, ProgramSession, TurnRequest } from "./program-session.ts";
import type { Program, Run } from "./programs/program.ts";

const DUMMY_KEY = "mishap-dummy-key";
const CUT_OFF = "A process that the agent needs in order to go on was ended. The desktop itself still worked";
/**
 * How long another conversation's request waits for a step's calls to finish. It cannot wait for good: a call may be
 * waiting for that very conversation, as one that starts a sub-agent does.
 */
const YIELD_MS = { command: 10_000, tool: 1000 };

/**
 * Makes steps of what a program and its model say to each other. A step begins when a reply is released, and ends
 * with the request that brings its results. One reply is out at a time, whatever sub-agents there are.
 */
export class ProgramTurns implements InstalledAgent {
  readonly worksInShell = true;
  readonly provenance: Provenance;
  readonly #briefing: Briefing;
  readonly #program: Program;
  readonly #session: ProgramSession;
  readonly #run: Run;
  readonly #unfinished = new UnfinishedReplies();
  readonly #steps: Step[] = [];
  readonly #withheld = new Set<string>();
  /** The last that reached the program. */
  #lastReply: ReplyReading | undefined;
  #hasCalled = false;
  #wasTurnedDown = false;
  #mayHaveActed = false;
  #setback: string | undefined;

  constructor(agent: CliAgent, briefing: Briefing, program: Program, session: ProgramSession) {
    const { name = "command", version, model } = agent;
    const { instruction, password } = briefing;
    this.provenance = {
      model,
      promptVersion: version ? `${name}@${version}` : name,
      settings: { program: name, ...(version && { programVersion: version }) },
    };
    this.#briefing = briefing;
    this.#program = program;
    this.#session = session;
    this.#run = { agent, instruction, password, gatewayUrl: session.gatewayUrl, dummyKey: DUMMY_KEY };
  }

  async next({ step, results }: ShellObservation): Promise<Turn> {
    const answer = answerIn(results);
    if (step === 1) this.#session.launch(this.#program.launch(this.#run));
    else if (answer !== undefined && this.#program.resume) {
      this.#lastReply = undefined;
      this.#session.launch(this.#program.resume(this.#run, answer));
    }
    for (;;) {
      await this.#nextRequest();
      const { halt, waiting } = this.#session;
      if (halt) return this.#haltedBetweenSteps(halt);
      const request = waiting.shift();
      if (!request || request.held.isClosed) continue;
      const served = await this.#session.serve(request);
      this.#setback = served.rejection;
      this.#wasTurnedDown = !served.reply;
      if (served.reply) return this.#turnOf(request, served, served.reply);
    }
  }

  stop(): Promise<void> {
    return this.#session.stop();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#session[Symbol.asyncDispose]();
  }

  #nextRequest(): Promise<void> {
    return this.#session.until(() => this.#session.waiting.length > 0);
  }

  #turnOf(request: TurnRequest, served: Served, reply: NonNullable<Served["reply"]>): Turn {
    const { thinking, text, finish, cause, toolCalls } = reply;
    const settings = { ...reply.provenance.settings, ...this.provenance.settings };
    const said = {
      response: [thinking, text].filter(Boolean).join("\n\n"),
      provenance: { ...this.provenance, settings },
    };
    if (finish === "refused") return { ...said, ...refused(cause, text) };
    if (finish === "filtered") return { ...said, ...filtered(cause ?? text) };
    if (reply.toolsDropped) return { ...said, ...neverSawTools() };

    const carryOut = (step: Step) => this.#carryOut(request, served, reply, step);
    const words = lastWords([text]);
    this.#hasCalled ||= toolCalls.length > 0;
    // After a tool's result, a model may end its work without a word.
    if (finish !== "complete" || !(words || this.#hasCalled)) {
      const how = finish === "complete" ? "held neither a call nor an answer" : `was ${finish}`;
      const decision = this.#unfinished.note(cause ? `${how} (${cause})` : how);
      this.#setback = decision.errors?.[0];
      return { ...said, ...decision, ...(!decision.ending && { carryOut }) };
    }
    this.#unfinished.reset();
    const hasTools = request.reading.tools.length > 0;
    // A program that offers no tools reads its commands from the text.
    this.#mayHaveActed ||= toolCalls.length > 0 || !hasTools;
    this.#setback = this.#session.calls.faultOf(toolCalls);
    const errors = hasTools && toolCalls.length === 0 && words ? this.#faultsOfWords(words) : [];
    return { ...said, actions: [], errors, carryOut };
  }

  /** A question may quote the command that it asks about. */
  #faultsOfWords(words: string): string[] {
    const stray = strayCalls(words);
    return stray.length > 0 || this.#hasCalled || waitsForUser(words) ? stray : strayCommands(words);
  }

  async #carryOut(
    request: TurnRequest,
    served: Served,
    reply: ReplyReading,
    step: Step,
  ): Promise<CarriedOut> {
    this.#warn(step, request.reading);
    // They are noted before the reply goes out, since the desktop may not outlive them.
    const calls = this.#session.calls.add(reply.toolCalls);
    step.actions.push(...calls.map(({ action }) => action));
    if (calls.length > 0) step.results = calls.map(({ outcome }) => outcome);
    const isDelivered = await this.#deliver(request, served);
    if (isDelivered) {
      this.#lastReply = reply;
      await this.#awaitResults(calls);
      const isOpen = calls.some(({ action, isAnswered }) => action.type === "shell" && !isAnswered);
      if (isOpen && this.#program.reportsEveryCommand && this.#session.exit?.code === 0)
        this.#setback = "It was interrupted during a command";
    } else if (!this.#session.halt || this.#session.halt.cause === "exit") {
      this.#setback = "The program hung up before the reply came, so none of it was run";
      step.errors.push(this.#setback);
      for (const { outcome } of calls) outcome.error = "Not run";
    }
    const results = calls.map(({ action, outcome }) => ({ action, error: outcome.error }));

    const { halt } = this.#session;
    if (!halt) return { results, actions: [] };
    const closing = this.#closingOf(halt, isDelivered);
    if (closing) return { results, actions: [closing] };
    const ending = await this.#endingOf(halt);
    // A judge is told only the stop, and would take it that the whole desktop was wrecked.
    if (ending.stop === "desktop_lost") step.errors.push(CUT_OFF);
    return { results, actions: [], ending };
  }

  /**
   * How the program has finished its work, if it has. One that asked again after its last reply has finished only
   * if that reply was its answer: it need not wait for a sub-agent.
   */
  #closingOf(halt: Halt, hasAskedNoMore: boolean): Action | undefined {
    const reply = this.#lastReply;
    if (halt.cause !== "exit" || halt.exit.code !== 0 || reply?.finish !== "complete") return undefined;
    const words = lastWords([reply.text]);
    const isAnswer = reply.toolCalls.length === 0 && words !== undefined;
    if (!(hasAskedNoMore ? this.#setback === undefined : isAnswer && !this.#wasTurnedDown)) return undefined;
    const mayAsk = this.#briefing.mayAsk && isAnswer && this.#program.resume !== undefined;
    return closingAction(words, { mayAsk });
  }

  #warn(step: Step, { stripped }: RequestReading): void {
    const withheld = stripped.filter((what) => !this.#withheld.has(what));
    for (const what of withheld) this.#withheld.add(what);
    const unended = this.#steps.filter(({ commands }) => commands?.some(({ exitCode }) => exitCode === null));
    this.#steps.push(step);
    const warnings = [
      ...(withheld.length > 0 ? [`The gateway kept from the model: ${withheld.join(", ")}`] : []),
      ...unended.map((earlier) => `A command of step ${earlier.step} may still run, and cause changes here`),
    ];
    if (warnings.length > 0) step.warnings = warnings;
  }

  /** A program that has lost patience asks the same again, and gets the reply that was paid for. */
  async #deliver({ held }: TurnRequest, served: Served): Promise<boolean> {
    const { waiting } = this.#session;
    for (let target: typeof held | undefined = held; target; ) {
      if (await target.answer(served)) return true;
      await this.#nextRequest();
      const again = waiting.findIndex((each) => each.held.http.body === held.http.body);
      target = again < 0 ? undefined : waiting.splice(again, 1)[0]?.held;
    }
    return false;
  }

  async #awaitResults(calls: LoggedCall[]): Promise<void> {
    const areAnswered = () => calls.every(({ isAnswered }) => isAnswered);
    await this.#nextRequest();
    const runsCommand = calls.some(({ action }) => action.type === "shell");
    await this.#session.briefly(areAnswered, runsCommand ? YIELD_MS.command : YIELD_MS.tool);
  }

  async #haltedBetweenSteps(halt: Halt): Promise<Turn> {
    const closing = this.#closingOf(halt, false);
    if (closing) return { response: "", actions: [closing] };
    const ending = await this.#endingOf(halt);
    if (ending.stop === "error") throw new CallFailed(ending.reason);
    return { response: "", actions: [], errors: [CUT_OFF], ending };
  }

  async #endingOf(halt: Halt): Promise<NonNullable<Turn["ending"]>> {
    await this.#session.stop();
    return haltEnding({
      name: this.#run.agent.name ?? "The program",
      halt,
      exit: this.#session.exit,
      hasHadReply: this.#lastReply !== undefined,
      mayHaveActed: this.#mayHaveActed,
      setback: this.#setback,
    });
  }
}
