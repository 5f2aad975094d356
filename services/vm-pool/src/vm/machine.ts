export interface MachineAddress {
  host: string;
  port: number;
}

/** A clean VM that is booting. */
export interface Machine {
  readonly id: string;
  readonly address: MachineAddress;
  /** What it was made from, if that is known. */
  readonly image?: string;
  /** Aborts with `DesktopWithdrawn` when this replica may no longer use it. */
  readonly withdrawn: AbortSignal;
  /** Resolves once `withdrawn` is up to date. */
  confirm(): Promise<void>;
  /** When it is to shut itself down, in case nobody is left to destroy it. */
  readonly shutdownAt?: Date;
  assign?(jobId: string): void;
  destroy(): Promise<void>;
}

export interface MachineSource {
  readonly cap: number;
  /** Leaves nothing behind if it rejects. Throws `NoRoom` while all replicas together have `limit`. */
  acquire(signal: AbortSignal, limit: number): Promise<Machine>;
  close?(): Promise<void>;
}
