/** Python for the guest: `call` runs in the namespace that `library` defines. */
export interface InputProgram {
  library: string;
  call: string;
  /** The call runs an agent's code, which must not share a process with later calls. */
  isolated: boolean;
}

/** What an episode does at every step, and so what is worth doing in the fastest way that a guest offers. */
export interface GuestControls {
  /** Resolves to the error that the program ended with, or to null. */
  run(program: InputProgram): Promise<string | null>;
  settle(): Promise<void>;
  /** Sends a line, once, to an abstract socket in the guest. Resolves to the answer, or to null if nobody listens. */
  relay(socket: string, line: string): Promise<string | null>;
}
