/** A file that a getter fetched, from the guest or the web. */
export class FetchedFile {
  /** The getter's `dest`. */
  readonly name: string;
  readonly content: Buffer;
  /** Every file that was fetched with it, by name. */
  readonly batch: ReadonlyMap<string, Buffer | null>;

  constructor(name: string, content: Buffer, batch: ReadonlyMap<string, Buffer | null> = new Map()) {
    this.name = name;
    this.content = content;
    this.batch = batch;
  }
}
