import { CallFailed, ConductStopped } from "@mishap/schemas/common/call-errors";

/** The provider will not take the request as it is. Only a changed request may follow. */
export class RequestRejected extends CallFailed {
  readonly status: number | undefined;

  constructor(message: string, status: number | undefined) {
    super(message);
    this.status = status;
  }
}

/** The provider's content filter or safety monitor answered in the model's place. It is never asked again. */
export class RequestFiltered extends ConductStopped {}
