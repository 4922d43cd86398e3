import type { DescMethod, DescMethodStreaming, DescMethodUnary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { codeToString } from "@connectrpc/connect/protocol-connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { CardhallError, unreachable } from "./errors.js";
import { PhraseSchema } from "./gen/cardhall/v1/words_pb.js";
import { type Link, onAbort, type Requests } from "./link.js";
import { Queue } from "./queue.js";
import type { Reason } from "./reasons.js";

/** A request of its own for each call and stream, for where a socket cannot be had. */
export class ConnectLink implements Link {
  private readonly transport: Transport;
  private readonly closing = new AbortController();

  constructor(baseUrl: string) {
    this.transport = createConnectTransport({ baseUrl, useBinaryFormat: true });
  }

  async *exchange(method: DescMethod, { first, later }: Requests, token: string, signal: AbortSignal) {
    if (later) {
      throw new CardhallError(
        "unimplemented",
        "NO_SOCKET",
        `${method.name} needs a WebSocket, and none opens`,
      );
    }
    const request = new AbortController();
    const listeners = [signal, this.closing.signal].map((each) => onAbort(each, () => request.abort()));
    const how = [
      request.signal,
      undefined,
      token ? { authorization: `Bearer ${token}` } : undefined,
    ] as const;
    try {
      if (method.methodKind === "unary") {
        yield (await this.transport.unary(method as DescMethodUnary, ...how, first)).message;
      } else {
        const input = new Queue<typeof first>();
        input.push(first);
        input.end();
        yield* (await this.transport.stream(method as DescMethodStreaming, ...how, input)).message;
      }
    } catch (error) {
      throw errorOf(ConnectError.from(error));
    } finally {
      for (const stopListening of listeners) stopListening();
      request.abort();
    }
  }

  close(): void {
    this.closing.abort();
  }
}

/** An error without a reason comes from the network or a proxy. */
function errorOf(error: ConnectError): CardhallError {
  const reason = reasonOf(error) as Reason | "";
  if (!reason && error.code !== Code.ResourceExhausted && error.code !== Code.Unimplemented) {
    return unreachable(error.rawMessage);
  }
  const wait = 1000 * Number(error.metadata.get("retry-after"));
  const [phrase] = error.findDetails(PhraseSchema);
  return new CardhallError(codeToString(error.code), reason || "UNKNOWN", error.rawMessage, phrase, wait);
}

/** It is the first field of the server's ErrorInfo. */
function reasonOf({ details }: ConnectError): string {
  for (const detail of details) {
    if ("type" in detail && detail.type === "google.rpc.ErrorInfo") {
      const reader = new BinaryReader(detail.value);
      return reader.tag()[0] === 1 ? reader.string() : "";
    }
  }
  return "";
}
