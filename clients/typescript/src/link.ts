import type { DescMethod, Message } from "@bufbuild/protobuf";

/** The request of a call, or those of a two-way stream. */
export interface Requests {
  first: Message;
  later?: AsyncIterable<Message>;
}

/** A way to one node. */
export interface Link {
  /** Makes one attempt at a call or a stream, and gives its responses. It throws only CardhallError. */
  exchange(
    method: DescMethod,
    requests: Requests,
    token: string,
    signal: AbortSignal,
  ): AsyncIterable<Message>;
  /** What is under way then fails as unreachable. */
  close(): void;
}

/** Calls `act` when the signal aborts, or now if it has. Gives a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, act: () => void): () => void {
  if (signal?.aborted) act();
  signal?.addEventListener("abort", act);
  return () => signal?.removeEventListener("abort", act);
}
