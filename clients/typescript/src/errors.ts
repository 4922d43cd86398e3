import type { Phrase } from "./gen/cardhall/v1/words_pb.js";
import type { Reason } from "./reasons.js";

/** What every failed call throws. Branch on `reason`, and show `phrase` or `message`. */
export class CardhallError extends Error {
  override readonly name = "CardhallError";

  constructor(
    /** The canonical status code, in lower case: "not_found". */
    readonly code: string,
    readonly reason: Reason,
    message: string,
    /** For a refused move, the rule that forbids it. */
    readonly phrase?: Phrase,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export function unreachable(cause: string): CardhallError {
  return new CardhallError("unavailable", "UNREACHABLE", `no cardhall node answers: ${cause}`);
}

export function cancelled(): CardhallError {
  return new CardhallError("cancelled", "CANCELLED", "the call was cancelled");
}
